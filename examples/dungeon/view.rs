//! Draws the keep through one camera, and turns events into sparks and shakes.

use crate::rules::{BLAST_RADIUS, Breed, Event, Foe, Hero, Item, Kind, Thing, Walker, World};
use engine::{Clip, Clock, Lights, SpriteSheet, prelude::*};
use serde::{Deserialize, Serialize};

pub const INK: Color = Color::hex(0x1a1226);
/// What lies beyond the map.
pub const ROCK: Color = Color::hex(0x151126);
pub const FIRE: Color = Color::hex(0xffb648);
pub const CLOAKS: [Color; 2] = [Color::hex(0xff7a66), Color::hex(0x6ec8ff)];
const DARK: Color = Color::hex(0x28264a);
const DAWN: Color = Color::hex(0x9c8480);
/// From the middle of a walker's body down to where its sprite stands.
const TO_FEET: Vec2 = vec2(0.0, 4.0);
const BLAST_SECONDS: f32 = 0.45;

/// The cell of `items.png` that has an [`Item`]. The full and the empty heart follow those.
pub fn icon(cell: usize) -> Rect {
    Rect::new(12.0 * cell as f32, 0.0, 12.0, 12.0)
}

#[derive(Clone, Serialize, Deserialize)]
pub struct View {
    pub cameras: [Smooth<Camera>; 2],
    pub items: Texture,
    /// Runs only while the world does, and tells how far a walker is between two ticks.
    pub strides: Clock,
    /// Times the animations. It also runs while the keeper talks, and behind the title.
    clock: Clock,
    clips: Clips,
    ambient: Tween<Color>,
    bits: Particles,
    sparks: Particles,
    /// Where each bomb went off, and when.
    blasts: Vec<(Vec2, f32)>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Clips {
    /// For each hero: standing, walking, swinging and fallen.
    heroes: [[Clip; 4]; 2],
    /// For each breed: asleep and awake.
    foes: [[Clip; 2]; 3],
    /// Before and after use.
    chest: [Clip; 2],
    shrine: [Clip; 2],
    keeper: Clip,
    door: Clip,
    hearth: Clip,
    sconce: Clip,
    flame: Clip,
    blaze: Clip,
    slash: Clip,
}

impl Clips {
    fn new(sheet: &SpriteSheet) -> Result<Self> {
        let clip = |name: &str| sheet.clip(name);
        let hero = |who: &str| -> Result<_> {
            let pose = |what: &str| clip(&format!("{who} {what}"));
            Ok([pose("stand")?, pose("walk")?, pose("swing")?, pose("fallen")?])
        };
        let foe = |breed: Breed| -> Result<_> {
            let name = breed.name();
            Ok([clip(&format!("{name} sleep"))?, clip(&format!("{name} move"))?])
        };
        Ok(Self {
            heroes: [hero("red")?, hero("blue")?],
            foes: [foe(Breed::Slime)?, foe(Breed::Bat)?, foe(Breed::Skeleton)?],
            chest: [clip("chest")?, clip("chest open")?],
            shrine: [clip("shrine")?, clip("shrine lit")?],
            keeper: clip("keeper")?,
            door: clip("door")?,
            hearth: clip("hearth")?,
            sconce: clip("sconce")?,
            flame: clip("flame")?,
            blaze: clip("blaze")?,
            slash: clip("slash")?,
        })
    }
}

impl View {
    pub fn new(cx: &mut Context, world: &World) -> Result<Self> {
        let specks = Particles::new().squares().drag(5.0).speed(20.0..110.0);
        let mut view = Self {
            cameras: [Smooth::new(Camera::new(Vec2::ZERO)); 2],
            items: cx.load("items.png")?,
            strides: Clock::default(),
            clock: Clock::default(),
            clips: Clips::new(&cx.load("sprites.json")?)?,
            ambient: Tween::new(DARK),
            bits: specks.clone().life(0.3..0.7).size(3.0, 1.0),
            sparks: specks.life(0.3..1.0).size(2.0, 1.0).gravity(vec2(0.0, -90.0)),
            blasts: Vec::new(),
        };
        view.cut(world);
        Ok(view)
    }

    /// Shows a new world at once.
    pub fn cut(&mut self, world: &World) {
        for (camera, hero) in self.cameras.iter_mut().zip(&world.heroes) {
            camera.teleport(Camera::new(hero.walker.position));
        }
        self.ambient = Tween::new(if world.quest.won { DAWN } else { DARK });
    }

    pub fn update(&mut self, cx: &Context, world: &World) {
        self.clock.tick(cx);
        for &event in &world.events {
            self.show(cx, world, event);
        }
        for (camera, hero) in self.cameras.iter_mut().zip(&world.heroes) {
            camera.edit(cx, |camera| camera.follow(hero.walker.position, 0.12, cx.dt));
            camera.tick(cx);
        }
        for bomb in &world.bombs {
            self.sparks.stream(cx, bomb.walker.position + vec2(3.0, -7.0), 40.0).color(FIRE);
        }
        for hearth in world.level.things.iter().filter(|thing| burns(world, thing)) {
            self.sparks.stream(cx, hearth.foot() - vec2(0.0, 22.0), 14.0).color(FIRE);
        }
        self.blasts.retain(|&(_, time)| self.clock.get() < time + BLAST_SECONDS);
        self.ambient.tick(cx);
        self.bits.tick(cx);
        self.sparks.tick(cx);
    }

    fn show(&mut self, cx: &Context, world: &World, event: Event) {
        let chest_of = |hero: usize| world.heroes[hero].walker.position - vec2(0.0, 4.0);
        match event {
            Event::Struck(at) => _ = self.sparks.burst(at, 3),
            Event::Slain(breed, at) => {
                let color = [0x68d068, 0xb484e8, 0xfffff0][breed as usize];
                self.bits.burst(at, 14).color(Color::hex(color));
            }
            Event::Exploded(at) => {
                self.blasts.push((at, self.clock.get()));
                self.sparks.burst(at, 90).area(Vec2::splat(BLAST_RADIUS)).color(FIRE);
                for camera in &mut self.cameras {
                    camera.shake(cx, 4.0);
                }
            }
            Event::Hurt(hero) => {
                self.bits.burst(chest_of(hero), 10).color(CLOAKS[hero]);
                self.cameras[hero].shake(cx, 3.0);
            }
            Event::Healed(hero) | Event::Prayed(hero) => {
                self.sparks.burst(chest_of(hero), 30).color(Color::hex(0x70e0ff));
            }
            Event::Found(hero, ..) | Event::Unlocked(hero) => {
                self.sparks.burst(chest_of(hero), 24).color(Color::GOLD);
            }
            Event::Won => self.ambient.go(DAWN, 3.0, Ease::InOut),
            _ => {}
        }
    }

    /// Draws the world as it looks in full light, then the lights, and then what shines by itself.
    pub fn draw(&self, frame: &mut Frame, world: &World) {
        let map = &world.level.map;
        map.draw(frame).layer("ground");
        map.draw(frame).layer("fronts");
        // Each walker stands on a spot of shadow.
        let heroes = world.heroes.iter().map(|hero| hero.walker);
        let foes = world.foes.iter().map(|foe| foe.walker);
        for walker in heroes.chain(foes) {
            let feet = self.feet(frame, walker);
            let spot = Rect::centered(feet - Vec2::Y, vec2(12.0, 4.0));
            frame.rect(spot).rounded(2.0).color(INK.alpha(0.3));
        }

        // Whatever stands lower on the screen is nearer, and covers what is behind it.
        map.draw(frame).layer("props").sort_by_y();
        for thing in &world.level.things {
            self.draw_thing(frame, world, thing);
        }
        for foe in &world.foes {
            self.draw_foe(frame, foe);
        }
        for (hero, clips) in world.heroes.iter().zip(&self.clips.heroes) {
            self.draw_hero(frame, hero, clips);
        }
        for bomb in &world.bombs {
            let feet = self.feet(frame, bomb.walker);
            let sprite = frame.sprite(self.items, feet).source(icon(Item::Bomb as usize));
            sprite.origin(vec2(0.5, 1.0)).sort_key(feet.y);
        }
        self.bits.draw(frame);

        let seconds = self.clock.at(frame);
        let lanterns: Vec<Vec2> =
            (world.heroes.iter()).map(|hero| self.feet(frame, hero.walker) - TO_FEET).collect();
        frame.lights(self.ambient.at(frame), |lights| {
            self.add_lights(lights, world, seconds);
            for &lantern in &lanterns {
                lights.point(lantern, 125.0).color(Color::hex(0x787060)).softness(3.0);
            }
        });
        // No light reaches the top of the rock, since it casts the shadows. It is painted dim.
        map.draw(frame).layer("rock");
        self.draw_fire(frame, world, seconds);
    }

    /// Where a walker's sprite stands in this frame, which falls between two ticks.
    pub fn feet(&self, frame: &Frame, walker: Walker) -> Vec2 {
        walker.position - walker.step * self.strides.lag(frame) + TO_FEET
    }

    fn draw_thing(&self, frame: &mut Frame, world: &World, thing: &Thing) {
        let used = usize::from(world.is_used(thing));
        let clip = match thing.kind {
            Kind::Door if used == 1 => return,
            Kind::Door => &self.clips.door,
            Kind::Keeper => &self.clips.keeper,
            Kind::Hearth => &self.clips.hearth,
            Kind::Torch => &self.clips.sconce,
            Kind::Shrine => &self.clips.shrine[used],
            Kind::Chest(..) => &self.clips.chest[used],
        };
        let foot = thing.foot() - vec2(0.0, if thing.kind == Kind::Torch { 2.0 } else { 0.0 });
        clip.at(self.clock.at(frame)).draw(frame, foot).sort_key(foot.y);
    }

    fn draw_foe(&self, frame: &mut Frame, foe: &Foe) {
        let feet = self.feet(frame, foe.walker);
        // Each has its own time, so that a crowd does not march in step.
        let seconds = self.clock.at(frame) + 0.137 * foe.number as f32;
        let pose = self.clips.foes[foe.breed as usize][usize::from(foe.awake)].at(seconds);
        pose.draw_facing(frame, feet, foe.faces_left).sort_key(feet.y);
        if foe.reeling.left() > 0.1 {
            // Added to itself, it flashes.
            frame.additive(|frame| {
                _ = pose.draw_facing(frame, feet, foe.faces_left).sort_key(feet.y)
            });
        }
    }

    fn draw_hero(&self, frame: &mut Frame, hero: &Hero, clips: &[Clip; 4]) {
        let [stand, walk, swing, fallen] = clips;
        let seconds = self.clock.at(frame);
        let pose = if hero.health == 0 {
            fallen.at(0.0)
        } else if !swing.finished(hero.since_swing) {
            swing.at(hero.since_swing)
        } else if hero.walker.step.length() > 0.3 {
            walk.at(seconds)
        } else {
            stand.at(seconds)
        };
        let blinks = hero.health > 0 && (hero.grace.left() * 8.0).fract() > 0.5;
        let feet = self.feet(frame, hero.walker);
        let sprite = pose.draw_facing(frame, feet, hero.facing.x < -0.1);
        sprite.color(Color::WHITE.alpha(if blinks { 0.45 } else { 1.0 })).sort_key(feet.y);
    }

    fn add_lights(&self, lights: &mut Lights, world: &World, seconds: f32) {
        for (_, wall) in world.level.shadows.outlines() {
            lights.segment(wall.a, wall.b);
        }
        for thing in &world.level.things {
            let middle = thing.area.center();
            // Two waves of unrelated lengths make no pattern that the eye can follow.
            let flicker = math::sin(seconds * 9.0 + middle.x) * math::sin(seconds * 5.3 + middle.y);
            let (radius, color) = match thing.kind {
                Kind::Torch => (92.0 + 4.0 * flicker, 0xb0682a),
                Kind::Shrine if world.is_used(thing) => (70.0, 0x3890c0),
                Kind::Keeper => (48.0, 0x686040),
                Kind::Door if !world.is_used(thing) => {
                    lights.segment(
                        thing.area.min - vec2(0.0, 10.0),
                        thing.area.max - vec2(0.0, 26.0),
                    );
                    continue;
                }
                _ if burns(world, thing) => (230.0 + 8.0 * flicker, 0xe09848),
                _ => continue,
            };
            lights.point(middle, radius).color(Color::hex(color)).softness(3.0);
        }
        for &(at, time) in &self.blasts {
            lights.point(at, 170.0).color(FIRE.alpha(1.0 - (seconds - time) / BLAST_SECONDS));
        }
    }

    fn draw_fire(&self, frame: &mut Frame, world: &World, seconds: f32) {
        for thing in &world.level.things {
            let own_time = seconds + thing.area.min.x;
            if thing.kind == Kind::Torch {
                self.clips.flame.at(own_time).draw(frame, thing.foot() - vec2(0.0, 8.0));
            } else if burns(world, thing) {
                self.clips.blaze.at(own_time).draw(frame, thing.foot() - vec2(0.0, 9.0));
            }
        }
        for hero in world.heroes.iter().filter(|hero| !self.clips.slash.finished(hero.since_swing))
        {
            let hand = self.feet(frame, hero.walker) - vec2(0.0, 7.0);
            // The picture points up.
            let turn = Vec2::NEG_Y.angle_to(hero.facing);
            self.clips.slash.at(hero.since_swing).draw(frame, hand).rotate(turn);
        }
        frame.additive(|frame| {
            self.sparks.draw(frame);
            for &(at, time) in &self.blasts {
                let left = 1.0 - ((seconds - time) / BLAST_SECONDS).clamp(0.0, 1.0);
                let ring = frame.circle(at, BLAST_RADIUS * (1.0 - left * left * left));
                ring.outline(1.0 + 24.0 * left * left).color(FIRE.alpha(left));
            }
        });
    }
}

fn burns(world: &World, thing: &Thing) -> bool {
    thing.kind == Kind::Hearth && world.quest.won
}
