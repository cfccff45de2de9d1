//! The camera, and the drawing of all that moves.

use crate::effects::Effects;
use crate::hero::{Hero, RUN_SPEED};
use crate::level::{BEHIND, Kind, TILE, WATER};
use crate::scenery::Scenery;
use crate::sprites::{Fox, Things};
use crate::world::{BEETLE_SIZE, Event, Phase, Prop, World};
use engine::prelude::*;
use maps::Map;

const INK: Color = Color::hex(0x2a1a35);
const GOLD: Color = Color::hex(0xffd84a);

/// The room that the on-screen stick takes, with its margins, in points.
const THUMBS: f32 = 164.0;

const FOX: &str = "fox.json";
const THINGS: &str = "things.json";
/// In tiles.png.
const RAFT: Rect = Rect::new(2.0 * TILE, 3.0 * TILE, 3.0 * TILE, TILE);

pub fn theme() -> Theme {
    let mut theme = Theme::default();
    theme.size = 11.0;
    theme.accent = GOLD;
    theme.panel = INK.alpha(0.97);
    theme
}

/// Ticks as minutes, seconds and tenths.
pub fn clock(ticks: u32) -> String {
    format!("{:.1}", engine::stopwatch(ticks as f32 / 60.0))
}

#[derive(Clone)]
pub struct View {
    /// Whether to show what the physics sees.
    pub outlines: bool,
    framing: Framing,
    camera: Smooth<Camera>,
    /// The hero's feet, and then each raft's top.
    movers: Vec<Smooth<Vec2>>,
    /// 1 is the hero's own height. A landing squashes it, and a jump stretches it.
    stretch: Tween<f32>,
    scenery: Scenery,
    pub map: Map,
    tiles: Texture,
    fox: Fox,
    things: Things,
}

fn movers(world: &World) -> impl Iterator<Item = Vec2> {
    let rafts = world.rafts.iter().filter_map(|raft| Some(world.scene.get(raft.id)?.position));
    [world.hero.feet()].into_iter().chain(rafts)
}

/// Where the world is shown, so that no thumb hides the hero.
#[derive(Clone, Copy, PartialEq)]
struct Framing {
    /// A part of the view. On an upright phone, the thumbs have a strip of their own beneath it.
    area: Rect,
    /// How far the camera may look beyond the level's left end, past the stick of a phone on its side.
    overhang: f32,
}

impl Framing {
    fn new(cx: &Context) -> Self {
        let mut area = cx.view();
        let mut overhang = 0.0;
        let safe = cx.safe_area();
        let thumbs = THUMBS * cx.units_per_point();
        if cx.input.using_touch() && area.height() > area.width() {
            area.max.y = (safe.max.y - thumbs).round().max(area.center().y);
        } else if cx.input.using_touch() {
            overhang = (safe.min.x + thumbs - 3.0 * TILE).round().max(0.0);
        }
        Self { area, overhang }
    }

    /// Keeps the camera in the level. In an area that is taller than the level, the rest is sky.
    fn confine(self, camera: &mut Camera, world: &World) {
        let mut bounds = world.level.bounds();
        bounds.min.x -= self.overhang;
        bounds.min.y = bounds.min.y.min(bounds.max.y - self.area.height());
        camera.confine(bounds, self.area);
    }
}

impl View {
    pub fn new(cx: &mut Context, world: &World, map: Map) -> Result<Self> {
        let mut view = Self {
            outlines: false,
            framing: Framing::new(cx),
            camera: Smooth::new(Camera::new(Vec2::ZERO)),
            movers: Vec::new(),
            stretch: Tween::new(1.0),
            scenery: Scenery::new(cx)?,
            map,
            tiles: cx.load("tiles.png")?,
            fox: cx.load(FOX)?,
            things: cx.load(THINGS)?,
        };
        view.cut(world);
        Ok(view)
    }

    /// Takes up the sprite sheets that were saved anew.
    pub fn reload(&mut self, cx: &mut Context) {
        if let Some(fox) = cx.reload(FOX) {
            self.fox = fox;
        }
        if let Some(things) = cx.reload(THINGS) {
            self.things = things;
        }
    }

    /// Follows the shape of the window, even in a pause.
    pub fn fit(&mut self, world: &World, cx: &Context) {
        let framing = Framing::new(cx);
        if self.framing != framing {
            self.framing = framing;
            self.cut(world);
        }
    }

    /// Turns to a new world at once.
    pub fn cut(&mut self, world: &World) {
        let mut camera = Camera::new(world.hero.feet());
        self.framing.confine(&mut camera, world);
        self.camera.teleport(camera);
        self.movers = movers(world).map(Smooth::new).collect();
    }

    pub fn update(&mut self, world: &World, cx: &Context) {
        for (mover, place) in self.movers.iter_mut().zip(movers(world)) {
            mover.set(cx, place);
        }
        for (event, _) in &world.events {
            match event {
                Event::Jumped | Event::Sprang | Event::Stomped => self.stretch = Tween::new(1.25),
                Event::Landed => self.stretch = Tween::new(0.7),
                Event::Respawned => self.movers[0].teleport(world.hero.feet()),
                Event::Hurt => self.camera.shake(cx, 5.0),
                _ => {}
            }
            self.stretch.go(1.0, 0.2, Ease::Out);
        }
        self.stretch.tick(cx);

        // It looks ahead of a run, and lets a jump rise a little before it follows.
        let mut aim = world.hero.feet() + vec2(world.hero.body.velocity.x * 0.6, -24.0);
        self.camera.edit(cx, |camera| {
            aim.y = camera.center.y.clamp(aim.y - 8.0, aim.y + 32.0);
            camera.follow(aim, 0.2, cx.dt);
            self.framing.confine(camera, world);
        });
        self.camera.tick(cx);
    }

    pub fn draw(&self, frame: &mut Frame, world: &World, effects: &Effects) {
        let camera = self.camera.at(frame);
        let seen = Rect::centered(camera.center, self.framing.area.size());
        let scroll = vec2(seen.min.x, seen.max.y - world.level.bounds().max.y);
        frame.clear(INK);
        self.scenery.draw_distance(frame, self.framing.area, scroll);
        frame.viewport(self.framing.area, &camera, |frame| {
            for layer in BEHIND {
                self.map.draw(frame).layer(layer);
                if seen.min.x < 0.0 && self.framing.overhang > 0.0 {
                    // Beyond the level's end, its mirror image carries the ground on.
                    let mirror = Affine2::from_scale(vec2(-1.0, 1.0));
                    frame.transform(mirror, |frame| _ = self.map.draw(frame).layer(layer));
                }
            }
            for raft in &self.movers[1..] {
                frame.sprite(self.tiles, raft.at(frame)).source(RAFT).origin(vec2(0.5, 0.0));
            }
            for prop in world.props.values() {
                self.draw_prop(frame, prop, world.ticks);
            }
            let crawl = self.things.beetle.at(frame.time());
            for beetle in &world.beetles {
                let feet = beetle.position + Vec2::Y * BEETLE_SIZE.y / 2.0;
                crawl.draw_facing(frame, feet, beetle.velocity.x < 0.0);
            }
            self.draw_hero(frame, &world.hero, world.phase);
            self.map.draw(frame).layer(WATER);
            effects.draw(frame);
            if self.outlines {
                for (_, line) in world.scene.outlines() {
                    frame.line(line.a, line.b).color(Color::CYAN);
                }
            }
            draw_title(frame, world.level.start);
        });
        let corner = Affine2::from_translation(frame.safe_area().min.ceil());
        frame.transform(corner, |frame| self.draw_score(frame, world));
    }

    fn draw_score(&self, frame: &mut Frame, world: &World) {
        frame.rect(Rect::new(6.0, 6.0, 118.0, 20.0)).rounded(10.0).color(INK.alpha(0.6));
        self.things.gem.at(0.0).draw(frame, vec2(18.0, 24.0));
        let gems = format_args!("{} / {}", world.gems, world.all_gems());
        frame
            .text(gems, vec2(29.0, 16.0))
            .font(Font::BOLD)
            .size(11.0)
            .origin(vec2(0.0, 0.5))
            .color(GOLD);
        frame.text(clock(world.clock()), vec2(80.0, 16.0)).size(11.0).origin(vec2(0.0, 0.5));
    }

    fn draw_hero(&self, frame: &mut Frame, hero: &Hero, phase: Phase) {
        let velocity = hero.body.velocity;
        let (clip, time) = match phase {
            Phase::Down(_) => return,
            _ if hero.body.ground.is_none() && velocity.y < 0.0 => (&self.fox.rise, frame.time()),
            _ if hero.body.ground.is_none() => (&self.fox.fall, frame.time()),
            // Distance turns the run cycle, so the feet keep pace with the ground.
            _ if velocity.x.abs() > 10.0 => (&self.fox.run, hero.stride / RUN_SPEED),
            Phase::Won(_) => (&self.fox.cheer, frame.time()),
            Phase::Playing => (&self.fox.stand, frame.time()),
        };
        let pose = clip.at(time);
        let feet = self.movers[0].at(frame);
        let stretch = self.stretch.at(frame);
        let size = pose.source.size() * vec2(1.0 / stretch, stretch);
        pose.draw_facing(frame, feet, hero.faces_left).size(size);
    }

    fn draw_prop(&self, frame: &mut Frame, prop: &Prop, ticks: u32) {
        let things = &self.things;
        let time = frame.time();
        let age = prop.touched.map(|tick| (ticks - tick) as f32 / 60.0);
        let (picture, lift) = match (prop.kind, age) {
            (Kind::Gem, None) => {
                let phase = time + prop.foot.x * 0.01;
                (things.gem.at(phase), (1.5 * math::sin(phase * 3.0)).round())
            }
            (Kind::Spring, age) => (things.spring.at(age.unwrap_or(f32::INFINITY)), 0.0),
            (Kind::Lantern, None) => {
                things.post.at(time).draw(frame, prop.foot);
                (things.lantern.at(time), TILE)
            }
            (Kind::Lantern, Some(age)) => {
                things.post.at(time).draw(frame, prop.foot);
                for radius in [9.0, 14.0, 20.0] {
                    let radius = radius + math::sin(time * 5.0 + radius);
                    frame.circle(prop.foot - Vec2::Y * 26.0, radius).color(GOLD.alpha(0.12));
                }
                (things.lit.at(age), TILE)
            }
            _ => return,
        };
        picture.draw(frame, prop.foot - Vec2::Y * lift);
    }
}

/// The title hangs in the sky above the start, and is left behind with it.
fn draw_title(frame: &mut Frame, start: Vec2) {
    let center = start + vec2(44.0, -136.0);
    let title = frame.text("Homeward", center).font(Font::BOLD).size(32.0).centered();
    title.color(Color::hex(0xfff1dc)).outline(1.0, INK).shadow(Vec2::Y, INK);
    // The buttons on a touch screen say what they do.
    let by_touch = frame.input().using_touch();
    let keys = if by_touch {
        "[left][right] Run    [drop] Drop through"
    } else {
        "[left][right] Run    [jump] Jump    [drop] Drop through    [pause] Menu"
    };
    frame
        .prompt(keys, start + vec2(if by_touch { -24.0 } else { -60.0 }, 42.0))
        .origin(vec2(0.0, 0.5))
        .size(10.0);
}
