//! The template and the tutorial, used as a newcomer would: in a copy outside the checkout. The
//! manual's links are followed here too.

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

/// The sources after each step of the tutorial that changes them.
fn steps() -> Vec<Sources> {
    let mut sources = Sources::new();
    let mut steps = Vec::new();
    for section in read("docs/tutorial.md").split("\n## ") {
        follow(section, &mut sources);
        if !sources.is_empty() && steps.last() != Some(&sources) {
            steps.push(sources.clone());
        }
    }
    steps
}

/// Does what a page tells its reader to do. A block that starts with `// src/NAME` is that file or,
/// if it is a `diff`, edits it. Rustdoc cannot compile a file that needs another, so those are
/// marked `rs`.
fn follow(page: &str, sources: &mut Sources) {
    for block in page.split("```").skip(1).step_by(2) {
        let (language, text) = block.split_once('\n').unwrap();
        let Some(named) = text.trim_start().strip_prefix("// src/") else {
            assert!(language != "diff" && language != "rs", "this names no file:\n{text}");
            continue;
        };
        let (name, code) = named.split_once('\n').unwrap();
        if language == "diff" {
            let lines: Vec<_> = code.split_inclusive('\n').collect();
            for hunk in lines.split(|line| line.starts_with("@@")).filter(|hunk| !hunk.is_empty()) {
                apply(hunk, sources.get_mut(name).unwrap());
            }
        } else {
            sources.insert(name.into(), code.into());
        }
    }
}

fn apply(hunk: &[&str], file: &mut String) {
    // The first line break makes the hunk match whole lines only.
    let without = |mark: char| -> String {
        let kept = hunk.iter().filter(|line| !line.starts_with(mark));
        kept.fold("\n".into(), |text, line| text + &line[1..])
    };
    let (before, after) = (without('+'), without('-'));
    assert_eq!(file.matches(&before).count(), 1, "this must fit in one place:\n{}", hunk.concat());
    *file = file.replace(&before, &after);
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
        self.run_with(home, "", arguments)
    }

    /// The same, with `variables` set as a shell would write them.
    fn run_with(&self, home: &Home, variables: &str, arguments: &str) -> Outcome {
        let link = home.0.join(self.name);
        _ = fs::remove_file(&link);
        fs::hard_link(Self::target().join("debug").join(self.name), link).unwrap();
        home.run(&format!("env {variables} ./{} --headless {arguments}", self.name))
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
    // The page on online play takes it the rest of the way.
    let online = read("docs/netplay.md");
    follow(&online, &mut finished);
    let added = online.lines().filter(|line| line.starts_with('+')).count();
    assert!((1..=30).contains(&added), "going online adds {added} lines");
    assert_eq!(
        finished.len(),
        fs::read_dir(Path::new(ROOT).join("examples/pong")).unwrap().count()
    );
    for (name, code) in finished {
        // The example has the assets that a new project has.
        let code = code.replace("_DIR/assets", "_DIR/template/assets");
        assert!(
            code == read(format!("examples/pong/{name}")),
            "docs/tutorial.md differs in {name}"
        );
    }
}

/// The Markdown files in a folder and below it, except those that a build or a tool has made.
fn pages(folder: &Path, found: &mut Vec<PathBuf>) {
    for entry in folder.read_dir().unwrap().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_made = name.starts_with('.') || ["target", "dist", "node_modules"].contains(&&*name);
        if name.ends_with(".md") {
            found.push(entry.path());
        } else if entry.path().is_dir() && !is_made {
            pages(&entry.path(), found);
        }
    }
}

/// A page without its blocks of code.
fn prose(page: &Path) -> String {
    read(page).split("```").step_by(2).collect()
}

/// The name by which a code host lets a link reach a heading.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.chars().filter(|&c| c.is_alphanumeric() || c == '-' || c == '_').collect()
}

#[test]
fn every_link_of_the_manual_leads_somewhere() {
    let mut all = Vec::new();
    pages(Path::new(ROOT), &mut all);
    assert!(all.iter().any(|page| page.ends_with("docs/tutorial.md")));
    let mut broken = Vec::new();
    for page in &all {
        for rest in prose(page).split("](").skip(1) {
            let link = rest.split(')').next().unwrap();
            if link.contains("://") {
                continue;
            }
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = || {
                prose(&target).lines().any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            if !(target.exists() && (heading.is_empty() || has_heading())) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_template_links_as_the_workspace_does() {
    assert!(read(".cargo/config.toml").starts_with(&read("template/.cargo/config.toml")));
}

#[test]
fn the_template_has_the_profiles_that_the_figures_were_measured_with() {
    /// The settings of a manifest's `dev` and `release` profiles, each after its table's name.
    fn settings(manifest: &str) -> Vec<String> {
        let mut table = "";
        let mut settings = Vec::new();
        for line in manifest.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            if line.starts_with('[') {
                table = line;
            } else if table.starts_with("[profile.dev") || table.starts_with("[profile.release") {
                settings.push(format!("{table} {line}"));
            }
        }
        // Each names its own programs, and the workspace keeps its symbols for profilers.
        let own = ["] breakout.", "] carom.", "] tetris.", "] my-game "];
        settings.retain(|setting| !own.iter().any(|name| setting.contains(name)));
        settings.sort();
        settings
    }
    let template = settings(&read("template/Cargo.toml"));
    assert!(template.contains(&"[profile.release] lto = true".to_string()));
    // Anywhere else, Cargo would ignore `strip`, and the program would be 2 MB larger.
    assert!(read("template/Cargo.toml").contains("my-game = { opt-level = 3, strip = true }"));
    assert_eq!(template, settings(&read("Cargo.toml")));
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
    // The game speaks only if `watch` has turned this feature on.
    let manifest = fs::read_to_string(project.folder.join("Cargo.toml")).unwrap();
    project.write("Cargo.toml", &format!("{manifest}\n[features]\ncheckpoints = []\n"));
    let edit = |words: &str| {
        let asked = r#"cfg!(feature = "checkpoints") && cx.input.pressed(Key::W)"#;
        let line = format!("if {asked} {{ println!({words}); }} self.sparks.tick(cx);");
        project.write("src/main.rs", &main.replace("self.sparks.tick(cx);", &line));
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
    assert!(!clean.contains("did not match any packages"), "{clean}");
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
    assert_eq!(steps.len(), 22);

    // Each step is a module of one program, since linking takes longer than compiling.
    let mut modules = String::new();
    let mut arms = String::new();
    for (number, sources) in (1..).zip(&steps) {
        fs::create_dir(project.folder.join(format!("src/step{number}"))).unwrap();
        for (name, code) in sources {
            let name = name.replace("main.rs", "mod.rs");
            let code = code.replace("crate::", "super::").replace("fn main(", "pub fn main(");
            project.write(&format!("src/step{number}/{name}"), &code);
        }
        // The tutorial tells its reader of the one warning that it causes.
        if (9..13).contains(&number) {
            modules += "#[expect(dead_code)] ";
        }
        modules += &format!("mod step{number};\n");
        arms += &format!("\"{number}\" => step{number}::main(),\n");
    }
    let main = format!(
        "#![deny(warnings)]\n{modules}
        #[expect(clippy::disallowed_methods)]
        fn main() -> std::process::ExitCode {{
            match &*std::env::var(\"STEP\").unwrap() {{ {arms} _ => unreachable!() }}
        }}"
    );
    project.write("src/main.rs", &main);
    project.must("build", CLIPPY);
    for number in 1..=steps.len() {
        let outcome = project.run_with(&home, &format!("STEP={number}"), "--ticks 600");
        assert_eq!(outcome.value("ticks"), "600");
    }

    for (name, code) in steps.last().unwrap() {
        project.write(&format!("src/{name}"), code);
    }
    assert!(project.must("test", &[("CAROM_ACCEPT", "1")]).out.contains("5 passed"));
    assert!(project.folder.join("tests/golden/pong.png").exists());
}
