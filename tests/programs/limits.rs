//! Files at and past their limits, in 1 GiB of address space.

use crate::program::{Home, Outcome, Program};
use std::fs::File;

fn capped(home: &Home, flags: &str) -> Outcome {
    home.run(&format!("prlimit --as=1073741824 @probe --quiet --headless --ticks 1 {flags}"))
}

/// A file of `start` and then zeros, which take no room on disk.
fn sparse(home: &Home, name: &str, start: &[u8], length: u64) {
    home.write(name, start);
    File::options().write(true).open(home.0.join(name)).unwrap().set_len(length).unwrap();
}

#[test]
fn a_file_past_its_limit_is_refused_and_saves_are_kept() {
    let home = Home::new();
    for (flag, name, limit) in [
        ("--load", "a.png", "64 MiB"),
        ("--load", "a.ttf", "64 MiB"),
        ("--load", "a.obj", "64 MiB"),
        ("--load", "a.glb", "64 MiB"),
        ("--load", "a.wgsl", "256 KiB"),
        ("--load", "a.wav", "256 MiB"),
        ("--load", "a.txt", "16 MiB"),
        ("--replay", "a.replay", "128 MiB"),
    ] {
        sparse(&home, name, b"", 4 << 30);
        let words = format!("{name}: is larger than the limit of {limit}");
        capped(&home, &format!("{flag} {name}")).assert_fails(1, &words);
    }
    sparse(&home, "saves.txt", b"carom saves 1\n", 4 << 30);
    let run = capped(&home, "--data-dir .");
    assert!(run.number("ticks") == 1.0 && run.errors.contains("limited to 1 MiB"), "{run:?}");
    assert_eq!(home.0.join("saves.damaged-1.txt").metadata().unwrap().len(), 4 << 30);
    std::fs::remove_dir_all(&home.0).unwrap();
}

#[test]
fn the_worst_files_within_their_limits_fit_in_memory() {
    let home = Home::new();
    // A format chunk that takes up the whole file, and then no sound.
    sparse(&home, "a.wav", b"RIFF\0\0\0\0WAVEfmt \xe0\xff\xff\x0f", 0x0fff_fff4);
    let mut wav = File::options().append(true).open(home.0.join("a.wav")).unwrap();
    std::io::Write::write_all(&mut wav, b"data\0\0\0\0").unwrap();
    capped(&home, "--load a.wav").assert_fails(1, "cannot read the WAV file");

    // One line of bytes that are not UTF-8, in a library that is named by a file as large.
    home.write("a.mtl", [&b"newmtl "[..], &vec![0xff; 63 << 20]].concat());
    sparse(&home, "a.obj", b"mtllib a.mtl\n#", 64 << 20);
    capped(&home, "--load a.obj").assert_fails(1, "a.mtl:1:1: too many bytes in a line");
    std::fs::remove_dir_all(&home.0).unwrap();
}

#[test]
fn a_warning_that_cannot_be_written_is_no_crash() {
    let home = Home::new();
    home.write("saves.txt", "junk");
    let mut command = home.command("sh -c");
    command.arg("\"$0\" --headless --ticks 1 --data-dir . 2>/dev/full");
    let run = Program::start(command.arg(crate::program::binary("probe"))).finish();
    assert_eq!(run.number("ticks"), 1.0);
}
