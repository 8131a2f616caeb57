//! For `#[serde(with)]`: plain numbers as one run of bytes, which is many times as quick as one by one.

use bytemuck::Pod;
use serde::{Deserialize, Deserializer, Serializer};

pub(crate) fn serialize<T: Pod, S: Serializer>(items: &[T], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytemuck::cast_slice(items))
}

pub(crate) fn deserialize<'de, T: Pod, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
    let bytes = <&[u8]>::deserialize(deserializer)?;
    let mut items = vec![T::zeroed(); bytes.len().div_ceil(size_of::<T>())];
    bytemuck::cast_slice_mut(&mut items)[..bytes.len()].copy_from_slice(bytes);
    Ok(items)
}
