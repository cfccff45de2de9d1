use super::*;
use engine::Harness;

const EFFECT: &str = include_str!("../../assets/plastic/plastic.wgsl");

fn start(arguments: &[&str]) -> Harness<Plastic> {
    Harness::new(config(), &[arguments, &["--size", "480x270"]].concat()).unwrap()
}

/// The mean column of the object's red pixels.
fn column(test: &mut Harness<Plastic>) -> usize {
    let image = test.image().unwrap();
    let pixels = image.pixels().iter().enumerate();
    let red: Vec<_> =
        pixels.filter(|(_, c)| c.r / 2 > c.g.max(c.b)).map(|(i, _)| i % 480).collect();
    red.iter().sum::<usize>() / red.len()
}

#[test]
fn the_object_travels_from_one_side_of_the_light_to_the_other() {
    let mut test = start(&[]);
    assert!(column(test.ticks(157)) > 320);
    assert!(column(test.ticks(314)) < 160);
}

#[test]
fn a_saved_effect_shows_and_a_broken_one_keeps_the_last_good_picture() {
    let folder = std::env::temp_dir().join(format!("carom-plastic-{}", std::process::id()));
    std::fs::create_dir_all(&folder).unwrap();
    let save = |source: &str| std::fs::write(folder.join("plastic.wgsl"), source).unwrap();
    let green = |test: &mut Harness<Plastic>| test.image().unwrap().pixels().contains(&Color::LIME);
    save(EFFECT);
    let mut test = start(&["--assets", folder.to_str().unwrap()]);
    assert!(!green(&mut test));

    save("fn fragment(in: Surface) -> vec4f { return vec4f(0, 1, 0, 1); }");
    assert!(green(test.reload()));
    save("fn fragment(in: Surface) -> vec4f {\n    return oops;\n}");
    assert_eq!(test.reload().draw()[0].place(), Some((2, 12)));
    assert!(green(&mut test));
    save(EFFECT);
    assert!(test.reload().draw().is_empty() && !green(&mut test));
    std::fs::remove_dir_all(folder).unwrap();
}

#[test]
fn the_shapes_go_round_and_a_monkey_replays() {
    let mut test = start(&[]);
    assert_eq!([0; 3].map(|_| test.tap(Key::Space).game.shown), [1, 2, 0]);
    test.monkey(1, 500).assert_replays();
}

#[test]
fn it_looks_right() {
    start(&["--quality", "high"]).ticks(45).assert_frame("tests/golden/plastic.png");
}
