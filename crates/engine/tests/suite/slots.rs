//! Save slots.

use crate::rover::*;
use crate::support::*;
use engine::{Harness, prelude::*};

#[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
struct Quest {
    place: Vec2,
    tint: Color,
    rng: Rng,
    bag: std::collections::BTreeMap<(u8, u8), String>,
    #[serde(default)]
    added_later: u32,
}

fn quest() -> Quest {
    let bag = [((1, 2), "Zoë\n星".into())].into();
    Quest {
        place: vec2(1.5, f32::INFINITY),
        tint: Color::GOLD,
        rng: Rng::new(7),
        bag,
        added_later: 0,
    }
}

#[test]
fn a_slot_is_a_file_of_its_own_whatever_its_name() {
    let folder = scratch("slots");
    let names = ["1", "A", "a", "../up", "con", "", "星 *"];
    for arguments in [&["--data-dir", text(&folder)][..], &[]] {
        let mut test = rover(arguments);
        for name in names {
            test.context().save_slot(name, &(name, quest())).unwrap();
        }
        test.context().remove_slot("1");
        let cx = test.ticks(1).restart().context();
        assert_eq!(cx.load_slot::<Quest>("1"), Ok(None));
        for name in &names[1..] {
            assert_eq!(cx.load_slot(name), Ok(Some((name.to_string(), quest()))));
        }
    }
    assert_eq!(folder.read_dir().unwrap().count(), names.len(), "with the lock, less one");
}

#[test]
fn a_slot_of_format_1_opens_and_a_bad_one_is_an_error_and_is_kept() {
    let folder = scratch("bad-slots");
    let fixture = include_bytes!("../fixtures/slot-1.save");
    let (mut flipped, mut newer) = (*fixture, *fixture);
    flipped[30] ^= 1;
    newer[8] = 2;
    let load = |bytes: &[u8]| {
        std::fs::write(folder.join("slot-1.save"), bytes).unwrap();
        let loaded = rover(&["--data-dir", text(&folder)]).context().load_slot::<Quest>("1");
        assert_eq!(std::fs::read(folder.join("slot-1.save")).unwrap(), bytes);
        loaded.map_err(|error| error.to_string())
    };
    assert_eq!(load(fixture), Ok(Some(quest())));
    for bytes in [&flipped[..], &fixture[..40], b""] {
        assert_eq!(load(bytes), Err("save slot \"1\": is damaged".into()));
    }
    assert!(load(&newer).unwrap_err().contains("newer version"));
    let error = rover(&[]).context().save_slot("big", &"x".repeat(16 << 20)).unwrap_err();
    assert!(error.to_string().contains("16 MiB"), "{error}");
}

#[test]
fn a_replay_holds_the_slots_that_it_read() {
    struct Counter(u32);
    impl Game for Counter {
        fn load(cx: &mut Context) -> Result<Self> {
            Ok(Self(cx.load_slot("count")?.unwrap_or(0)))
        }
        fn update(&mut self, cx: &mut Context) {
            self.0 = cx.load_slot("count").unwrap().unwrap_or(0) + 1;
            cx.save_slot("count", &self.0).unwrap();
        }
        fn draw(&self, _: &mut Frame) {}
        fn checksum(&self, sum: &mut Checksum) {
            sum.add(&self.0);
        }
    }
    let folder = scratch("slot-replay");
    let mut test = Harness::<Counter>::new(config(), &["--data-dir", text(&folder)]).unwrap();
    assert_eq!(test.ticks(5).restart().ticks(70).assert_replays().rewind(10).game.0, 65);
}
