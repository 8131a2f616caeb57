pub struct Preset {
    pub pattern: crate::Pattern,
}
pub fn find(_: &str) -> Result<&'static Preset, String> {
    Err(String::new())
}
