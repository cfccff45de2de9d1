//! The one-idea examples, each run as a reader would run it.
#![cfg(target_os = "linux")]

#[path = "../../examples/lessons/catalog.rs"]
mod catalog;

use crate::program::{Home, ROOT, build};
use catalog::LESSONS;
use engine::prelude::*;
use std::collections::BTreeSet;
use std::path::Path;

/// Whichever lesson its argument names, so that the harness is compiled once and not for each.
struct AnyLesson(Box<dyn Game>);

impl Game for AnyLesson {
    fn load(cx: &mut Context) -> Result<Self> {
        let name: String = cx.option("LESSON")?.unwrap();
        (catalog::find(&name).unwrap().load)(cx).map(Self)
    }

    fn update(&mut self, cx: &mut Context) {
        self.0.update(cx);
    }

    fn draw(&self, frame: &mut Frame) {
        self.0.draw(frame);
    }

    fn checksum(&self, sum: &mut Checksum) {
        self.0.checksum(sum);
    }
}

#[test]
fn every_file_is_listed_here_and_in_the_gallery() {
    let folder = Path::new(ROOT).join("examples/lessons");
    let mut files = BTreeSet::new();
    for entry in folder.read_dir().unwrap() {
        files.insert(entry.unwrap().file_name().into_string().unwrap());
    }
    let mut listed = BTreeSet::from(["main.rs".to_string(), "catalog.rs".to_string()]);
    let gallery = include_str!("../../docs/gallery.md");
    for lesson in LESSONS {
        listed.insert(format!("{}.rs", lesson.name));
        let row =
            format!("[{0}](../examples/lessons/{0}.rs) | {1} |", lesson.name, lesson.summary());
        assert!(gallery.contains(&row), "docs/gallery.md lacks: {row}");
    }
    assert_eq!(files, listed);
}

#[test]
fn each_is_a_short_whole_program_whose_header_says_what_it_needs() {
    for lesson in LESSONS {
        let name = lesson.name;
        let lines = lesson.source.lines().count();
        assert!((20..=80).contains(&lines), "{name} has {lines} lines");

        let (header, code) = lesson.source.split_once("\nuse ").unwrap();
        assert!(header.contains("\n//! Controls: "), "{name} does not give its controls");
        assert!(code.contains("fn main() -> ExitCode {"), "{name} has no `main`");
        assert!(
            !code.contains("crate::") && !code.contains("super::"),
            "{name} needs another file"
        );

        let folder =
            code.split_once("$CARGO_MANIFEST_DIR/").and_then(|(_, rest)| rest.split_once('"'));
        if let Some((folder, _)) = folder {
            assert!(header.contains(&format!("`{folder}`")), "{name} does not ask for {folder}");
        }
        let needs = [
            ("physics::", "`physics` crate"),
            ("maps::", "`maps` crate"),
            (".glb\"", "`gltf` feature"),
            (".json\"", "`sheet-json` feature"),
        ];
        for (sign, need) in needs {
            assert_eq!(code.contains(sign), header.contains(need), "{name} and the {need}");
        }
    }
}

/// Most lessons leave `checksum` out, to stay short, so the replay is judged by its picture.
#[test]
fn each_survives_random_input_draws_something_and_replays_to_the_same_picture() -> Result<()> {
    for lesson in LESSONS {
        let name = lesson.name;
        println!("playing {name}");
        let config = (lesson.config)().argument("LESSON", "");
        let mut test = Harness::<AnyLesson>::new(config, &[name, "--size", "160x90"])?;
        test.monkey(1, 240).ticks(1);
        assert_eq!(test.draw(), [], "{name}");
        let played = test.image()?;
        // A backdrop alone, even a gradient, has one colour in each row.
        let varies = |row: &&[Color]| row.iter().any(|pixel| *pixel != row[0]);
        let rows = played.pixels().chunks(160).filter(varies).count();
        assert!(rows >= 20, "{name} draws in only {rows} rows");

        // With no snapshots, this loads the lesson afresh and feeds it the journal.
        let end = test.context().ticks();
        let replayed = test.seek(0).seek(end).image()?;
        assert!(replayed.pixels() == played.pixels(), "{name} replays to another picture");
    }
    Ok(())
}

#[test]
fn the_launcher_lists_the_lessons_and_passes_flags_on() {
    build(&["--workspace", "--example=lessons"]);
    let home = Home::new();
    let listed = home.run("@lessons");
    assert_eq!(listed.status, Some(0));
    for lesson in LESSONS {
        assert!(listed.out.contains(lesson.summary()), "{}", lesson.name);
    }
    let wrong = home.run("@lessons spirte");
    wrong.assert_fails(2, "no lesson called \"spirte\"");
    assert!(wrong.errors.contains(&listed.out));
    home.run("@lessons sprite --nonsense").assert_fails(2, "--nonsense");

    let recorded = home.run("@lessons test --headless --ticks 90 --record run.replay");
    let replayed = home.run("@lessons test --headless --replay run.replay");
    assert_eq!(replayed.value("ticks"), "90");
    assert_eq!(replayed.value("checksum"), recorded.value("checksum"));
}
