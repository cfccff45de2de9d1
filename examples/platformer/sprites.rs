//! The clips of all that moves, from two sprite sheets in Aseprite's JSON.

use engine::{Clip, Format, Loader, Result, Source, SpriteSheet};

#[derive(Clone)]
pub struct Fox {
    pub stand: Clip,
    pub run: Clip,
    pub rise: Clip,
    pub fall: Clip,
    pub cheer: Clip,
}

impl Format for Fox {
    fn read(loader: &mut Loader, source: &Source) -> Result<Self> {
        let sheet =
            sheet(loader, source, "fox.png", include_bytes!("../../assets/platformer/fox.json"))?;
        Ok(Self {
            stand: sheet.clip("stand")?,
            run: sheet.clip("run")?,
            rise: sheet.clip("rise")?,
            fall: sheet.clip("fall")?,
            cheer: sheet.clip("cheer")?,
        })
    }
}

#[derive(Clone)]
pub struct Things {
    pub gem: Clip,
    pub beetle: Clip,
    /// It plays once, and ends at rest.
    pub spring: Clip,
    pub lantern: Clip,
    pub lit: Clip,
    pub post: Clip,
}

impl Format for Things {
    fn read(loader: &mut Loader, source: &Source) -> Result<Self> {
        let sheet = sheet(
            loader,
            source,
            "things.png",
            include_bytes!("../../assets/platformer/things.json"),
        )?;
        Ok(Self {
            gem: sheet.clip("gem")?,
            beetle: sheet.clip("beetle")?,
            spring: sheet.clip("spring")?,
            lantern: sheet.clip("lantern")?,
            lit: sheet.clip("lit")?,
            post: sheet.clip("post")?,
        })
    }
}

/// A folder of assets from the game's first version has each sheet's picture but not its layout.
fn sheet(
    loader: &mut Loader,
    source: &Source,
    picture: &str,
    layout: &[u8],
) -> Result<SpriteSheet> {
    if loader.bytes(source).is_ok() {
        loader.load(source)
    } else {
        SpriteSheet::with_texture(layout, loader.load(picture)?)
    }
}
