//! The manual's Rust blocks, as doctests.

#[path = "manual/cheats.rs"]
pub mod cheats;

macro_rules! pages {
    ($($name:ident $path:literal)*) => {$(
        #[cfg(doctest)]
        #[doc = include_str!($path)]
        mod $name {}
    )*};
}

pages! {
    readme "../README.md"
    cheatsheet "../docs/cheatsheet.md"
    drawing "../docs/drawing.md"
    effects "../docs/effects.md"
    formats "../docs/formats.md"
    game "../docs/game.md"
    input "../docs/input.md"
    kit "../docs/kit.md"
    netplay "../docs/netplay.md"
    replays "../docs/replays.md"
    saves "../docs/saves.md"
    sound "../docs/sound.md"
    text "../docs/text.md"
    three_d "../docs/3d.md"
    tutorial "../docs/tutorial.md"
}
