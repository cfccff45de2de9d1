//! Damaged files give an error, or a map that can be used. `CAROM_FUZZ=N` tries N times as many.

use crate::support::*;
use crate::{ldtk, tiled};
use engine::prelude::*;
use maps::Map;
use std::panic::{AssertUnwindSafe, catch_unwind};

const ODD: [&str; 12] = [
    "0",
    "-1",
    "0.5",
    "3",
    "65535",
    "1048575",
    "16777216",
    "4294967295",
    "-2147483648",
    "1e38",
    "null",
    "",
];

/// Changes numbers, which gets past the parser, or bytes.
fn fuzz(name: &str, file: &str) {
    let mut desk = Desk::new(name);
    assert_eq!(desk.open::<Map>(name, file).unwrap().warnings(), []);
    let rounds = 400 * std::env::var("CAROM_FUZZ").map_or(1, |times| times.parse().unwrap());
    let loads = |&seed: &u64| {
        let mut rng = Rng::new(seed);
        let mut bytes = file.as_bytes().to_vec();
        for _ in 0..rng.range(1..4) {
            let at = rng.range(0..bytes.len());
            match bytes[at..].iter().position(u8::is_ascii_digit) {
                Some(gap) if rng.chance(0.8) => {
                    _ = bytes.splice(at + gap..=at + gap, rng.pick(&ODD).unwrap().bytes())
                }
                _ => bytes[at] = *rng.pick(file.as_bytes()).unwrap(),
            }
        }
        let trial = AssertUnwindSafe(|| {
            let Ok(map) = desk.open::<Map>(name, &bytes) else { return false };
            map.layers().iter().for_each(|layer| _ = map.colliders(&layer.name));
            desk.test.game.0 = Box::new(move |frame| _ = map.draw(frame));
            desk.test.draw().is_empty()
        });
        catch_unwind(trial)
            .unwrap_or_else(|_| panic!("seed {seed}: {}", String::from_utf8_lossy(&bytes)))
    };
    let loaded = (0..rounds).filter(loads).count() as u64;
    assert!((rounds / 20..rounds * 19 / 20).contains(&loaded), "{loaded} of {rounds} loaded");
}

#[test]
fn tmx_files() {
    let packed = tiled::zstd(&[[2, 0, 0, 0x30]; 6].concat()[..]);
    let body = format!(
        r#"<tileset firstgid="1" tilewidth="8" tileheight="8" margin="0" spacing="0"><tileoffset x="1" y="2"/><image source="tiles.png"/>
<tile id="1"><animation><frame tileid="2" duration="9"/></animation><objectgroup><object x="1" y="1" width="4" height="4"><ellipse/></object></objectgroup></tile></tileset>
<group offsetx="1" parallaxx="2">{}<layer name="b"><data encoding="csv"><chunk x="0" y="0" width="2" height="1">1,2</chunk></data></layer></group>
<imagelayer repeatx="1" repeaty="1"><image source="tiles.png"/></imagelayer>
<objectgroup name="c"><object gid="2" x="1" y="9" width="5" height="5" rotation="3"/><object x="2"><polygon points="0,0 5,1 2,7"/></object></objectgroup>"#,
        layer(&format!(r#"encoding="base64" compression="zstd">{packed}"#))
    );
    fuzz("a.tmx", &tmx(r#"orientation="hexagonal" hexsidelength="4" infinite="1""#, &body));
}

#[test]
fn tmj_files() {
    fuzz(
        "a.tmj",
        r#"{"width":2,"height":2,"tilewidth":8,"tileheight":8,"orientation":"isometric",
"properties":[{"name":"a","type":"class","value":{"b":[{"type":"int","value":1}]}}],
"tilesets":[{"firstgid":1,"tiles":[{"id":1,"image":"tiles.png","x":2,"y":1,"width":4,"height":4}],"tilerendersize":"grid"}],
"layers":[{"type":"tilelayer","name":"a","x":0,"width":2,"height":2,"data":[2,0,2,2],"opacity":1},
{"type":"objectgroup","name":"b","objects":[{"x":1,"polyline":[{"x":0,"y":0},{"x":3,"y":4}]},{"width":9,"text":{"text":"a","pixelsize":9}}]}]}"#,
    );
}

#[test]
fn ldtk_files() {
    fuzz("a.ldtk", &ldtk::project(&format!("\"levels\":[{}]", ldtk::LEVEL)));
}
