//! The template and the tutorial, used as a newcomer would: in a copy outside the checkout.

use crate::desktop::Desktop;
use crate::program::{Home, Outcome, Program, ROOT, binary};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// A project's sources, by their names in `src`.
type Sources = BTreeMap<String, String>;

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(Path::new(ROOT).join(path)).unwrap()
}

/// The sources after each step of the tutorial that changes them. A block that starts with
/// `// src/NAME` is that file, and a `diff` block edits `main.rs`. Rustdoc cannot compile the blocks
/// that need another file, so those are marked `rs`.
fn steps() -> Vec<Sources> {
    let (mut sources, mut steps) = (Sources::new(), Vec::new());
    for section in read("docs/tutorial.md").split("\n## ") {
        for block in section.split("```").skip(1).step_by(2) {
            let (language, text) = block.split_once('\n').unwrap();
            if language == "diff" {
                text.split("@@\n")
                    .for_each(|hunk| apply(hunk, sources.get_mut("main.rs").unwrap()));
            } else if language == "rs" || language.starts_with("rust") {
                let (name, code) = text.strip_prefix("// src/").unwrap().split_once('\n').unwrap();
                sources.insert(name.into(), code.into());
            }
        }
        if !sources.is_empty() && steps.last() != Some(&sources) {
            steps.push(sources.clone());
        }
    }
    steps
}

fn apply(hunk: &str, file: &mut String) {
    let without = |mark| -> String {
        hunk.split_inclusive('\n')
            .filter(|line| !line.starts_with(mark))
            .map(|line| &line[1..])
            .collect()
    };
    assert_eq!(file.matches(&without('+')).count(), 1, "this must fit in one place:\n{hunk}");
    *file = file.replace(&without('+'), &without('-'));
}

/// A project from `carom new`. It shares the workspace's built dependencies.
struct Project {
    folder: PathBuf,
    name: &'static str,
}

impl Project {
    fn new(name: &'static str) -> Self {
        let folder = std::env::temp_dir().join(format!("carom-{name}-{}", std::process::id()));
        let project = Self { folder: folder.join(name), name };
        let made = Program::start(Command::new(binary("carom")).arg("new").arg(&project.folder));
        assert_eq!(made.finish().status, Some(0));
        project
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.folder.join(name), text).unwrap();
    }

    fn target() -> &'static Path {
        Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap()
    }

    fn cargo(&self, verb: &str, environment: &[(&str, &str)]) -> Outcome {
        let mut cargo = crate::program::cargo();
        cargo.current_dir(&self.folder).arg(verb).env("CARGO_TARGET_DIR", Self::target());
        let output = cargo.envs(environment.iter().copied()).output().unwrap();
        let [out, errors] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        Outcome { status: output.status.code(), out, errors }
    }

    #[track_caller]
    fn must(&self, verb: &str, environment: &[(&str, &str)]) -> Outcome {
        let outcome = self.cargo(verb, environment);
        assert_eq!(outcome.status, Some(0), "{}{}", outcome.out, outcome.errors);
        outcome
    }

    /// Runs the binary, alone, in another folder.
    fn run(&self, home: &Home, arguments: &str) -> Outcome {
        let link = home.0.join(self.name);
        _ = fs::remove_file(&link);
        fs::hard_link(Self::target().join("debug").join(self.name), link).unwrap();
        home.run(&format!("env ./{} --headless {arguments}", self.name))
    }
}

impl Drop for Project {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(self.folder.parent().unwrap());
    }
}

/// Makes a build lint the project as `cargo clippy` does, without checking every dependency again.
const CLIPPY: &[(&str, &str)] = &[("RUSTC_WORKSPACE_WRAPPER", "clippy-driver")];

#[test]
fn the_tutorial_ends_with_the_pong_example() {
    let mut finished = steps().pop().unwrap();
    // The page on online play takes it the rest of the way, with a `diff` block for each file.
    let mut added = 0;
    for block in read("docs/netplay.md").split("```diff\n // src/").skip(1) {
        let (name, hunks) = block.split_once("```").unwrap().0.split_once('\n').unwrap();
        hunks.split("@@\n").for_each(|hunk| apply(hunk, finished.get_mut(name).unwrap()));
        added += hunks.lines().filter(|line| line.starts_with('+')).count();
    }
    assert!((1..=30).contains(&added), "going online adds {added} lines");
    assert_eq!(
        finished.len(),
        fs::read_dir(Path::new(ROOT).join("examples/pong")).unwrap().count()
    );
    for (name, code) in finished {
        assert!(
            code == read(format!("examples/pong/{name}")),
            "docs/tutorial.md differs in {name}"
        );
    }
}

#[test]
fn the_template_links_as_the_workspace_does() {
    assert!(read(".cargo/config.toml").starts_with(&read("template/.cargo/config.toml")));
}

#[test]
fn a_new_project_has_all_of_the_template_and_overwrites_nothing() {
    let home = Home::new();
    assert_eq!(home.run("@carom new Space_rocks").status, Some(0));
    let mut folders = vec![PathBuf::new()];
    while let Some(folder) = folders.pop() {
        for entry in Path::new(ROOT).join("template").join(&folder).read_dir().unwrap().flatten() {
            let name = folder.join(entry.file_name());
            if !entry.path().is_dir() {
                assert!(home.0.join("Space_rocks").join(&name).is_file(), "{name:?}");
            } else if entry.file_name() != "target" {
                folders.push(name);
            }
        }
    }
    let main = String::from_utf8(home.read("Space_rocks/src/main.rs")).unwrap();
    assert!(main.contains("Config::new(\"Space Rocks\")"));
    home.run("@carom new Space_rocks").assert_fails(1, "exists already");
    home.run("@carom new 3d").assert_fails(1, "starts with a letter");
    home.run("@carom new engine").assert_fails(1, "uses that name");
    home.run("@carom new a --engine nowhere").assert_fails(1, "no checkout");
    home.run("@carom frob").assert_fails(2, "--help");
    assert_eq!(home.0.read_dir().unwrap().count(), 1);
    assert_eq!(home.run("@carom-web --help").out, home.run("@carom web --help").out);
}

#[test]
#[ignore = "slow: builds a project, and needs a desktop"]
fn watch_brings_the_game_back_after_an_edit_and_leaves_it_running_after_a_mistake() {
    let (project, mut desktop) = (Project::new("watched"), Desktop::new());
    let main = fs::read_to_string(project.folder.join("src/main.rs")).unwrap();
    let edit = |words: &str| {
        let line =
            format!("if cx.input.pressed(Key::W) {{ println!({words}); }} self.sparks.update(cx);");
        project.write("src/main.rs", &main.replace("self.sparks.update(cx);", &line));
    };
    edit(r#""old tick={}", cx.ticks()"#);
    project.must("build", &[]);
    let mut command = desktop.command("@carom watch -- --mute --size 320x180");
    crate::program::forget_cargo(&mut command);
    command.current_dir(&project.folder).env("CARGO_TARGET_DIR", Project::target());
    let mut watch = desktop.open_command(&mut command);
    edit("oops");
    watch.warns("the build failed");
    desktop.act("key w");
    let tick = watch.says("old ").replace("old ", "new ");
    // The new build plays the old one's input again, and so comes to the same press.
    edit(r#""new tick={}", cx.ticks()"#);
    watch.says(&tick);
    desktop.find_window();
    assert_eq!(desktop.close(watch).status, Some(0));
}

#[test]
#[ignore = "slow: builds a project"]
fn the_template_builds_runs_passes_its_tests_and_lints() {
    let (project, home) = (Project::new("my-game"), Home::new());
    let clean = project.must("build", CLIPPY).errors;
    assert!(!clean.contains("(bin \"my-game\") generated"), "{clean}");
    assert!(project.must("test", &[]).out.contains("3 passed"));

    project.must("build", &[]);
    // With the folder gone, the picture can only come from inside the binary.
    fs::rename(project.folder.join("assets"), project.folder.join("away")).unwrap();
    assert_eq!(project.run(&home, "--seed 1 --ticks 3600").value("lives"), "0");
    fs::rename(project.folder.join("away"), project.folder.join("assets")).unwrap();

    let careless = "fn main() { dbg!(1_f32.sin(), std::collections::HashMap::<u8, u8>::new()); }";
    project.write("src/main.rs", careless);
    let linted = project.cargo("build", CLIPPY);
    for words in [
        "disallowed method `f32::sin`",
        "use math::sin",
        "disallowed type `std::collections::HashMap`",
    ] {
        linted.assert_fails(101, words);
    }
}

#[test]
#[ignore = "slow: builds a project"]
fn a_packed_game_plays_and_carries_its_licences() {
    let (project, home) = (Project::new("packed"), Home::new());
    let pack = |flags: &str| {
        let mut command = home.command(&format!("@carom pack --profile dev {flags} --out"));
        crate::program::forget_cargo(&mut command);
        command.arg(&home.0).current_dir(&project.folder);
        Program::start(command.env("CARGO_TARGET_DIR", Project::target())).finish()
    };
    fs::create_dir(project.folder.join("assets/fonts")).unwrap();
    project.write("assets/fonts/OFL.txt", "The terms of the game's own font");
    // This waits for the other tests' builds, however long they take.
    project.must("build", &[]);
    let packed = pack("");
    assert!(packed.status == Some(0) && !packed.errors.contains("licence"), "{packed:?}");
    assert_eq!(home.run("tar -xzf packed-0.1.0-linux.tar.gz").status, Some(0));
    assert_eq!(home.run("env packed-0.1.0/packed --headless --ticks 9").value("ticks"), "9");
    assert_eq!(engine::Image::decode(&home.read("packed-0.1.0/icon.png")).unwrap().width(), 256);

    let licences = String::from_utf8(home.read("packed-0.1.0/LICENSES.txt")).unwrap();
    // The engine's, a font's, those of crates with and without a file, and that of the pads' table.
    for words in [
        "The Carom developers",
        "SIL OPEN FONT LICENSE",
        "The terms of the game's own font",
        "\nwgpu 31",
        "(Apache-2.0/MIT)",
        "SDL_GameControllerDB/LICENSE",
        "The Rust Project Contributors",
    ] {
        assert!(licences.contains(words), "{words}");
    }
    assert!(!licences.contains("\nsyn "), "a macro's parser is not in the game");

    let wide = engine::Image::new(3, 2, engine::Color::RED).encode().unwrap();
    fs::write(project.folder.join("icon.png"), wide).unwrap();
    project.must("build", &[]);
    pack("").assert_fails(1, "icon.png: it is 3 by 2 pixels");
    pack("amiga").assert_fails(2, "windows, macos, linux and web");
    pack("macos --target x86_64-pc-windows-gnu").assert_fails(2, "not a target for macos");
    pack("--target riscv64gc-unknown-linux-musl").assert_fails(1, "rustup target add");
    home.run("@carom pack --manifest-path nowhere/Cargo.toml").assert_fails(1, "no project here");
}

#[test]
#[ignore = "slow: builds a project"]
fn every_step_of_the_tutorial_runs() {
    let (project, home) = (Project::new("pong"), Home::new());
    let steps = steps();
    assert_eq!(steps.len(), 6);
    for sources in steps {
        sources.iter().for_each(|(name, code)| project.write(&format!("src/{name}"), code));
        project.must("build", CLIPPY);
        assert_eq!(project.run(&home, "--ticks 600").value("ticks"), "600");
    }
    assert!(project.must("test", &[("CAROM_ACCEPT", "1")]).out.contains("5 passed"));
    assert!(project.folder.join("tests/golden/pong.png").exists());
}
