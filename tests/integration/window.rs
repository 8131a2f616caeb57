//! The real window under Xvfb and Weston, driven by real clicks and keys, and judged by the board and by pixels.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::screenshot::{Patch, Screenshot};

/// Ends its process however the test ends.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Running {
    #[track_caller]
    fn expect_success(&mut self) {
        wait_until("the game to quit", || self.0.try_wait().unwrap().is_some_and(|status| status.success()));
    }

    /// Until it has used no CPU over several looks in a row.
    #[track_caller]
    fn expect_rest(&self) {
        let mut readings: Vec<u64> = Vec::new();
        wait_until("the paused game to stop drawing", || {
            let counters = std::fs::read_to_string(format!("/proc/{}/stat", self.0.id())).unwrap();
            readings.push(counters.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum());
            readings.last_chunk::<10>().is_some_and(|last| last[0] == last[9])
        });
    }
}

#[track_caller]
fn wait_until(what: &str, mut is_true: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_true() {
        assert!(started.elapsed() < Duration::from_secs(60), "timed out waiting for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// A screen with a window manager, and a home folder.
struct Desktop {
    display: String,
    scale: &'static str,
    home: TempDir,
    programs: Vec<Running>,
}

impl Desktop {
    fn without_screen() -> Self {
        Self { display: "not-a-display".into(), scale: "1", home: tempfile::tempdir().unwrap(), programs: Vec::new() }
    }

    fn new(size: &str, scale: &'static str) -> Self {
        let mut desktop = Self { scale, ..Self::without_screen() };
        desktop.use_plain_colours();
        let line = format!("Xvfb -displayfd 1 -screen 0 {size}x24 -nolisten tcp -noreset");
        let mut server = Running(desktop.command(&line).stdout(Stdio::piped()).spawn().unwrap());
        desktop.display =
            format!(":{}", BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap());
        let manager =
            desktop.command("openbox --sm-disable").stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        desktop.programs = vec![Running(manager), server];
        wait_until("the window manager", || !desktop.text("xdotool get_num_desktops").is_empty());
        desktop
    }

    /// In these, all live cells look the same.
    fn use_plain_colours(&self) {
        let folder = self.home.path().join("lifescope");
        std::fs::create_dir(&folder).unwrap();
        std::fs::write(folder.join("settings.toml"), "colours = 'plain'").unwrap();
    }

    fn start(&self, line: &str) -> Running {
        Running(self.command(line).spawn().unwrap())
    }

    fn command(&self, line: &str) -> Command {
        let mut words = line.split(' ');
        let mut command = Command::new(
            words.next().filter(|program| *program != "lifescope").unwrap_or(env!("CARGO_BIN_EXE_lifescope")),
        );
        command
            .args(words)
            .current_dir(&self.home)
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY")
            .env("WINIT_X11_SCALE_FACTOR", self.scale);
        command.envs(["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"].map(|name| (name, self.home.path())));
        command
    }

    fn output(&self, line: &str) -> Vec<u8> {
        self.command(line).output().unwrap().stdout
    }

    fn text(&self, line: &str) -> String {
        String::from_utf8_lossy(&self.output(line)).trim().to_owned()
    }

    #[track_caller]
    fn expect_title(&self, end: &str) {
        wait_until(end, || self.text("xdotool getactivewindow getwindowname").ends_with(end));
    }

    fn act(&self, script: &str) {
        self.output(&format!("xdotool getactivewindow {}", script.replace("move ", "mousemove --window %1 ")));
    }

    fn press(&self, keys: &str) {
        self.output(&format!("xdotool key {keys}"));
    }

    fn move_to(&self, [x, y]: [i32; 2]) {
        self.act(&format!("move {x} {y}"));
    }

    fn screenshot(&self) -> Screenshot {
        let window = self.text("xdotool getactivewindow");
        Screenshot::from_png(&self.output(&format!("import -silent -window {window} -depth 8 png24:-")))
    }

    /// Waits until so many live cells are in sight, all as large as `is_right_size` wants.
    #[track_caller]
    fn find_cells(&self, count: usize, is_right_size: impl Fn(i32) -> bool) -> Vec<Patch> {
        let mut cells = Vec::new();
        wait_until(&format!("{count} cells"), || {
            cells = self.screenshot().cells();
            cells.len() == count && cells.iter().all(|cell| is_right_size(cell.width))
        });
        cells
    }

    /// A game without panels, with one cell that is very far from the origin.
    fn start_with_a_cell(&self) -> (Running, Patch) {
        let file = "#CXRLE Pos=1000000000000,-1000000000000\nx = 1, y = 1\no!";
        std::fs::write(self.home.path().join("far.rle"), file).unwrap();
        let game = self.start("lifescope far.rle --paused");
        self.expect_title("generation 0 - population 1");
        self.press("h");
        wait_until("the cell in the middle", || self.screenshot().has_cells_in_the_middle(1));
        (game, self.screenshot().cells()[0])
    }

    fn window_size(&self) -> [u32; 2] {
        let text = self.text("xdotool getactivewindow getwindowgeometry --shell");
        ["WIDTH=", "HEIGHT="].map(|key| text.lines().find_map(|line| line.strip_prefix(key)?.parse().ok()).unwrap_or(0))
    }
}

#[test]
fn a_player_draws_zooms_copies_and_undoes() {
    let desktop = Desktop::new("1400x900", "1");
    let (_game, first) = desktop.start_with_a_cell();
    desktop.move_to(first.cell_beside(2, 0));
    desktop.act("click 1");
    desktop.expect_title("population 2");
    // The window manager holds a press back for a moment, so the move must wait for it.
    desktop.move_to(first.cell_beside(-3, 3));
    desktop.act("mousedown 1");
    desktop.expect_title("population 3");
    desktop.move_to(first.cell_beside(3, 3));
    desktop.expect_title("population 9");
    desktop.act("mouseup 1");
    desktop.move_to(first.cell_beside(-9, -5));
    let drawn = desktop.find_cells(9, |width| width == first.width);
    let line = (-3..=3).map(|x| first.cell_beside(x, 3));
    assert!(drawn.iter().map(Patch::middle).eq([first.middle(), first.cell_beside(2, 0)].into_iter().chain(line)));

    desktop.move_to(first.middle());
    desktop.act("click --repeat 8 --delay 10 4");
    let closest = desktop.find_cells(9, |width| width == 63);
    assert!(closest[0].contains(first.middle()), "the cell under the pointer stays there");
    desktop.act("click --repeat 2 --delay 10 5");
    desktop.find_cells(9, |width| width < first.width);
    desktop.press("f");
    let corner = desktop.find_cells(9, |width| width == first.width)[2];

    desktop.press("ctrl+a ctrl+c");
    wait_until("RLE on the clipboard", || desktop.text("xclip -o -selection clipboard").ends_with("3bobo3$7o!"));
    desktop.move_to(corner.cell_beside(-7, -5));
    desktop.press("ctrl+v");
    let is_stamps_line = |patch: &Patch| patch.contains(corner.cell_beside(-7, -4)) && patch.width > 6 * first.width;
    wait_until("the stamp", || desktop.screenshot().patches(100..=255).iter().any(is_stamps_line));
    desktop.act("click 1");
    desktop.expect_title("population 18");
    desktop.press("Escape ctrl+z");
    desktop.expect_title("population 9");
    desktop.press("n");
    desktop.expect_title("generation 1 - population 15");
    desktop.press("comma");
    desktop.expect_title("generation 0 - population 9");
}

#[test]
fn a_drawing_is_restored_after_a_kill() {
    let desktop = Desktop::new("1400x900", "1");
    let ((game, first), home) = (desktop.start_with_a_cell(), &desktop.home);
    desktop.move_to(first.cell_beside(2, 0));
    desktop.act("click 1");
    let autosaves = || {
        home.path()
            .join("lifescope")
            .read_dir()
            .into_iter()
            .flatten()
            .map(|entry| entry.unwrap().path())
            .filter(|path| path.extension().is_some_and(|end| end == "gz"))
    };
    wait_until("the autosave", || {
        autosaves().any(|path| {
            desktop.text(&format!("lifescope run {} --generations 0", path.display())).contains("population 2")
        })
    });
    wait_until("the tab's note of it", || {
        desktop.text("grep -rh --include=tabs-* autosave- lifescope").contains("far.rle")
    });
    drop(game);

    let mut game = desktop.start("lifescope --preset block --paused --stats stats.json");
    desktop.expect_title("population 4");
    desktop.press("h");
    wait_until("the offer's buttons", || desktop.screenshot().buttons().len() == 2);
    game.expect_rest();
    desktop.move_to(desktop.screenshot().buttons()[0].middle());
    game.expect_rest();
    desktop.act("click 1");
    desktop.expect_title("population 2");
    game.expect_rest();
    desktop.press("ctrl+q");
    game.expect_success();
    let stats: serde_json::Value =
        serde_json::from_slice(&std::fs::read(home.path().join("stats.json")).unwrap()).unwrap();
    assert!(
        stats["frames"].as_u64() > Some(0)
            && stats["systems_ms_p99"].is_f64()
            && stats["generations_per_second"].is_f64()
    );
}

#[test]
fn a_display_that_cannot_be_opened_gets_one_line() {
    let output = Desktop::without_screen().command("lifescope --paused").output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(1) && message.lines().count() == 1 && message.contains("lifescope run"),
        "{message}"
    );
}

#[test]
fn the_window_fits_a_small_screen_follows_a_resize_and_quits_on_a_signal() {
    for (size, scale, fitted, signal) in
        [("1000x700", "1", [980, 620], "INT"), ("1400x900", "1.5", [1370, 780], "TERM")]
    {
        let desktop = Desktop::new(size, scale);
        let mut game = desktop.start("lifescope --preset block --paused --stats stats.json");
        desktop.expect_title("population 4");
        wait_until("the window to fit", || desktop.window_size() == fitted);
        desktop.press("h");
        // The pointer starts in the middle of the screen, where its outline would spoil a cell.
        desktop.move_to([40, 40]);
        for [width, height] in [[720, 560], [960, 600]] {
            game.expect_rest();
            desktop.act(&format!("windowsize {width} {height}"));
            let is_resized = |shot: Screenshot| shot.size[0] == width && shot.has_cells_in_the_middle(4);
            wait_until("the block in the middle", || is_resized(desktop.screenshot()));
        }
        desktop.move_to(desktop.screenshot().cells()[0].cell_beside(-3, 0));
        desktop.act("click 1");
        desktop.expect_title("population 5");
        desktop.output(&format!("kill -{signal} {}", game.0.id()));
        game.expect_success();
        let kept = desktop.home.path().join("lifescope").read_dir().unwrap().count() - 1;
        assert_eq!((kept, desktop.home.path().join("stats.json").exists()), (1, true));
    }
}

#[test]
fn the_screen_keeps_its_light_through_a_zoom_and_its_pixels_through_a_detour() {
    let desktop = Desktop::new("900x700", "1");
    std::fs::write(desktop.home.path().join("lifescope/settings.toml"), "colours = 'night'\nshows_landmarks = false")
        .unwrap();
    let _game =
        desktop.start("lifescope --soup 4096x4096 --seed 7 --generations 118 --paused --view -250,-250,500x500");
    wait_until("the soup", || desktop.text("xdotool getactivewindow getwindowname").contains("generation 118 "));
    desktop.press("h");
    desktop.move_to([400, 250]);
    // Of a part without messages, once it has stopped changing.
    let at_rest = |format: &str| {
        let window = desktop.text("xdotool getactivewindow");
        let line =
            format!("import -silent -window {window} -crop 700x400+20+20 -colorspace RGB -format {format} info:");
        let mut readings = Vec::new();
        wait_until("the picture to rest", || {
            std::thread::sleep(Duration::from_millis(250));
            readings.push(desktop.text(&line));
            readings.last_chunk::<4>().is_some_and(|last| last.iter().all(|reading| *reading == last[0]))
        });
        readings.pop().unwrap()
    };
    // Under Xvfb, the press and the release of a wheel's button are a notch each.
    let lights = ["down", "up", "down", "up", "down", "up"].map(|half| {
        desktop.act(&format!("mouse{half} 5"));
        at_rest("%[fx:0.2126*mean.r+0.7152*mean.g+0.0722*mean.b]").parse::<f64>().unwrap()
    });
    assert!(lights[0] > 0.02 && lights.windows(2).all(|pair| (pair[1] / pair[0] - 1.0).abs() <= 0.08), "{lights:?}");

    let before = at_rest("%#");
    desktop.press("n n n");
    assert_ne!(at_rest("%#"), before);
    desktop.press("comma comma comma");
    wait_until("the way back", || desktop.text("xdotool getactivewindow getwindowname").contains("generation 118 "));
    assert_eq!(at_rest("%#"), before);
}

#[test]
fn under_wayland_the_board_is_shown_and_rests_and_the_game_quits() {
    let desktop = Desktop::without_screen();
    let on_wayland = |line: &str| {
        let mut command = desktop.command(line);
        command.env_remove("DISPLAY").env("WAYLAND_DISPLAY", "wayland-test").stdout(Stdio::null());
        command
    };
    // Weston 10's other renderer, Pixman, often crashes when a window redraws its frame.
    let line = "weston --backend=headless-backend.so --use-gl --socket=wayland-test \
                --width=1400 --height=1000 --debug --no-config";
    let _compositor = Running(on_wayland(line).stderr(Stdio::null()).spawn().unwrap());
    wait_until("the compositor", || desktop.home.path().join("wayland-test").exists());
    desktop.use_plain_colours();
    let mut game = Running(on_wayland("lifescope --preset block --paused --ambient").spawn().unwrap());
    wait_until("the block in the middle", || {
        on_wayland("weston-screenshooter").status().unwrap();
        let files = desktop.home.path().read_dir().unwrap().map(|file| file.unwrap().path());
        files.filter(|path| path.extension().is_some_and(|ending| ending == "png")).any(|path| {
            let picture = desktop.output(&format!("convert {} -depth 8 png24:-", path.display()));
            std::fs::remove_file(path).unwrap();
            Screenshot::from_png(&picture).has_cells_in_the_middle_of_the_board(4)
        })
    });
    game.expect_rest();
    desktop.output(&format!("kill {}", game.0.id()));
    game.expect_success();
}

#[test]
fn the_window_has_its_icon() {
    let desktop = Desktop::new("800x600", "1");
    let _game = desktop.start("lifescope --preset block --paused");
    desktop.expect_title("population 4");
    let window = desktop.text("xdotool getactivewindow");
    assert!(desktop.text(&format!("xprop -id {window} -len 16 32c _NET_WM_ICON")).ends_with("512, 512"));
}
