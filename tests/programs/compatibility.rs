//! A game written against release 0.1 of `engine` and `physics`.
//!
//! **It must keep compiling and passing unchanged.** If a change breaks it, the change breaks other
//! people's games too. Cover what a later release adds in a new file.

use engine::prelude::*;
use engine::{Blend, Control, Handle, Progress, Ray, Score, Settings, Source, Stats};
use physics::{ALL_LAYERS, Ball, Body, BodyKind, Character, Collider, ColliderId, ContactEvent};
use physics::{Hit, Intersection, Response, Scene, Segment, Shape, World};

const TINT: &str = "
    struct Params { amount: f32 }
    @group(1) @binding(0) var<uniform> params: Params;
    fn fragment(in: Pixel) -> vec4f { return in.tint * params.amount; }";
const WALK: Animation = Animation::new(Rect::new(0.0, 0.0, 4.0, 4.0), 4, 8.0).columns(2).once();

/// A game's own type, with the traits that the engine leaves open.
#[derive(Clone, Copy)]
struct Heat(f32);

impl Blend for Heat {
    fn blend(self, other: Self, t: f32) -> Self {
        Self(self.0.blend(other.0, t))
    }
}

impl State for Heat {
    fn feed(&self, sum: &mut Checksum) {
        sum.add(&self.0);
    }
}

struct Art {
    sheet: Texture,
    target: Texture,
    meshes: Vec<Mesh>,
    effects: [Effect; 3],
    beep: Sound,
    tune: Sound,
}

impl Art {
    fn load(cx: &mut Context) -> Result<Self> {
        let mut image = Image::from_fn(8, 8, |x, y| Color::rgba(x as u8, y as u8, 0, 255));
        image.set_pixel(0, 0, Image::from_rgba(1, 1, &[9; 4])?.pixel(0, 0));
        let sheet = cx.add(Image::decode(&image.encode()?)?);
        cx.assets.image_mut(sheet).unwrap().pixels_mut()[1] = Color::hsv(0.5, 1.0, 1.0);
        let corners =
            [Vec3::ZERO, Vec3::X, Vec3::Y].map(|at| Vertex::new(at, Color::hex(0xff8800)));
        let models = [
            Model::new(corners.into(), vec![0, 1, 2])?,
            Model::cuboid(Vec3::ONE),
            Model::rounded_cuboid(Vec3::ONE, 0.1),
            Model::sphere(1.0),
            Model::cylinder(1.0, 2.0),
            Model::torus(1.0, 0.2),
            Model::plane(Vec2::ONE),
            Model::extrude(&[Vec2::ZERO, Vec2::X, Vec2::Y], 1.0),
        ];
        let effects = [Shader::new("tint", TINT)?, Shader::bloom(), Shader::crt()];
        let effects = effects.map(|shader| cx.add(shader));
        cx.assets.set(effects[1], "threshold", 0.7)?;
        cx.assets.set_fallback(Font::BOLD, Font::REGULAR);

        let lead = Synth::saw(440.0).volume(0.3).envelope(0.01, 0.2, 0.5, 0.1).hold(0.1).pan(0.5);
        let lead = lead.low_pass(2e3).sweep(300.0, 0.2).resonance(0.3).high_pass(50.0);
        let bell = Synth::sine(880.0).fm(2.0, 1.0).vibrato(0.2, 5.0).detune(0.1).echo(0.2, 0.3);
        let beep = Synth::pulse(220.0, 0.3).slide(110.0, 0.1).layer(Synth::noise().delay(0.1));
        let song =
            Song::new(120.0, 2).track(lead, "C4 - E4+G4 . | C5:4@0.5")?.track(bell, "x .")?;
        let spare = cx.add(Samples::new(8000, 1, vec![0.0; 80]));
        free(cx, spare);
        Ok(Self {
            sheet,
            target: cx.add(Target::new(32, 32)),
            meshes: models.map(|model| cx.add(model)).into(),
            effects,
            beep: cx.add(beep.layer(Synth::square(1e3)).layer(Synth::triangle(1e2))),
            tune: cx.add(song),
        })
    }
}

fn free(cx: &mut Context, handle: impl Handle) {
    cx.free(handle);
}

fn touched(input: &Input, control: impl Control) -> bool {
    input.held(control) || input.released(control) || input.repeated(control, 10, 2)
}

struct Yard {
    scene: Scene,
    paddle: ColliderId,
    ball: Ball,
    hero: Character,
    world: World,
    block: ColliderId,
    landings: u32,
}

impl Yard {
    fn new() -> physics::Result<Self> {
        let (mut scene, gravity) = (Scene::new(), vec2(0.0, 900.0));
        let floor = Shape::segment(vec2(-9e3, 150.0), vec2(9e3, 150.0))?;
        scene.insert(Collider::new(floor).tag(7).layers(1).one_way(Vec2::NEG_Y))?;
        scene.insert(Collider::new(Shape::circle(5.0)?).at(vec2(9.0, 9.0)).sensor())?;
        let paddle = scene.insert(Shape::capsule(Vec2::ZERO, Vec2::X, 4.0)?)?;
        let mut world = World::new(gravity);
        (world.meter, world.substeps) = (100.0, 4);
        world.insert(floor, Body::STATIC.friction(0.5))?;
        let wedge = Shape::polygon(&[vec2(0.0, 0.0), vec2(20.0, 0.0), vec2(0.0, 20.0)])?;
        let body = Body::DYNAMIC.density(2.0).restitution(0.1).damping(0.1).velocity(Vec2::X);
        let body = body.spin(0.1).gravity_scale(1.0).mask(ALL_LAYERS).can_sleep(true);
        let block = world.insert(Collider::new(wedge).angle(0.1), body)?;
        let ball = Ball::new(vec2(100.0, 100.0), vec2(0.0, 200.0), 4.0);
        let hero = Character::new(Shape::rect(vec2(8.0, 16.0))?, vec2(50.0, 100.0), gravity);
        Ok(Self { scene, paddle, ball, hero, world, block, landings: 0 })
    }

    fn step(&mut self, run: f32, dt: f32) -> physics::Result<()> {
        self.scene.move_to(self.paddle, vec2(-50.0, 0.0))?;
        self.scene.step();
        let bounced = self.scene.bounce(&mut self.ball, dt, |hit| match hit.tag {
            _ if hit.sensor || hit.overlapping => Response::Pass,
            7 => Response::Redirect(hit.normal * 200.0),
            8 => Response::Stop,
            _ => Response::Bounce,
        })?;
        assert!(!bounced.crushed && bounced.unspent == 0.0 && bounced.hits <= self.ball.max_hits);
        (self.hero.velocity.x, self.hero.drop_through) = (run, false);
        self.scene.slide(&mut self.hero, dt)?;

        self.world.apply_force(self.block, Vec2::X)?;
        self.world.apply_impulse(self.block, Vec2::X, Vec2::ZERO)?;
        self.world.edit(self.block, |collider, body| (collider.tag, body.friction) = (1, 0.9))?;
        self.world.explode(vec2(5e3, 0.0), 9.0, 1.0)?;
        self.world.step_filtered(dt / 2.0, |contact| contact.a != contact.b)?;
        self.count_landings();
        self.world.step(dt / 2.0)?;
        self.count_landings();
        self.world.bounce(&mut self.ball.clone(), dt, |_| Response::Pass).map(drop)
    }

    fn count_landings(&mut self) {
        for event in self.world.events() {
            self.landings += u32::from(matches!(event, ContactEvent::Began(at) if at.speed > 1.0));
        }
    }
}

struct Veteran {
    art: Art,
    yard: Yard,
    menu: Menu,
    scores: Scores,
    camera: Camera,
    heat: Tween<Heat>,
    dot: Smooth<Vec2>,
    timer: Timer,
    sparks: Particles,
    job: Job<u32>,
    total: u32,
    paused: bool,
}

fn config() -> Config {
    let config = Config::new("Veteran").version("1").size(320.0, 180.0).window(160, 90);
    let config = config.scale(Scale::Letterbox).tick_rate(60).flag("easy", "Go gently");
    let config = config.option("start", "N", "Start from N").argument("FILE", "A level");
    config.assets(engine::assets!("$CARGO_MANIFEST_DIR/assets/triangle"))
}

impl Game for Veteran {
    fn load(cx: &mut Context) -> Result<Self> {
        cx.bind("left", &[Key::Left, Key::StickLeft]);
        cx.bind("right", &[Key::Right, Key::StickRight]);
        cx.bind_axis("run", "left", "right");
        cx.rebind("left", Key::A);
        cx.reset_bindings();
        cx.load::<Effect>(Source::from("fill.wgsl"))?;
        cx.read("fill.wgsl", |text| text.find("fn").ok_or(Error::new("no code").at(text, 1, 1)))?;
        if cx.option::<std::path::PathBuf>("FILE")?.is_some() && !cx.flag("easy") {
            return Err(Error::usage("only an easy game takes a file").in_file("FILE"));
        }
        let mut theme = Theme::default();
        (theme.size, theme.accent) = (8.0, Color::GOLD.mix(Color::RED, 0.5).alpha(0.9));
        let sparks = Particles::new().speed(9.0..90.0).life(0.2..0.5).size(8.0, 0.0).drag(1.0);
        Ok(Self {
            art: Art::load(cx)?,
            yard: Yard::new()?,
            menu: Menu::new(theme),
            scores: Scores::highest(&cx.saves, "top"),
            camera: Camera::new(cx.view().center()),
            heat: Tween::new(Heat(0.0)),
            dot: Smooth::new(Vec2::ZERO),
            timer: Timer::every(0.5),
            sparks: sparks.gravity(Vec2::Y).spin(1.0).end_color(Color::BLUE).squares(),
            job: cx.spawn(|progress: &Progress| {
                progress.set(0.5);
                if progress.abandoned() { 0 } else { 100 }
            }),
            total: cx.option("start")?.or(cx.saves.get("total")).unwrap_or(0),
            paused: false,
        })
    }

    fn update(&mut self, cx: &mut Context) {
        self.total += self.job.take(cx).or(cx.reread("fill.wgsl", |_| Ok(1))).unwrap_or(0);
        if self.paused {
            return self.pause(cx);
        }
        self.paused = cx.input.cancelled() || cx.input.interrupted() || cx.dropped().is_some();
        cx.set_cursor(if cx.focused() { Cursor::Hidden } else { Cursor::Visible });
        cx.audio.music(self.art.tune).volume(0.5);
        if cx.input.pressed(Player(0, Key::Space)) {
            self.total += 1;
            cx.saves.set("total", self.total);
            let play = cx.audio.play(self.art.beep).pitch(2.0).pan(-1.0).looping().fade_in(0.1);
            let voice: Voice = play.voice();
            cx.audio.change(voice).volume(0.5);
            cx.audio.fade_out(voice, 0.2);
            cx.input.rumble(None, 0.5, 0.2);
            self.heat.go(Heat(cx.rng.range(1.0..2.0)), 0.3, Ease::Out);
            self.camera.shake(4.0);
            let heading = cx.cosmetic_rng.direction();
            self.sparks.burst(cx.input.pointer(), 9).color(Color::GOLD).aim(heading, 1.0);
        }
        if self.timer.update(cx.dt) || touched(&cx.input, "left") {
            self.sparks.stream(cx, Vec2::ZERO, 60.0).area(Vec2::ONE).velocity(cx.input.wheel());
        }
        self.yard.step(cx.input.value("run") * 90.0, cx.dt).unwrap();
        self.dot.set(cx, self.dot.get() + cx.input.direction() + cx.input.motion());
        self.heat.update(cx);
        self.sparks.update(cx);
        self.camera.follow(self.yard.hero.position, 0.2, cx.dt);
        self.camera.confine(cx.view().grow(20.0), cx.view());
        self.camera.update(cx.dt);
    }

    fn draw(&self, frame: &mut Frame) {
        let (Art { sheet, target, effects: [tint, bloom, crt], .. }, view) =
            (&self.art, frame.view());
        let (at, tile) = (self.dot.at(frame), Rect::centered(view.center(), vec2(9.0, 9.0)));
        frame.clear(Color::BLACK);
        frame.target(*target, |frame| frame.gradient(frame.view(), Color::RED, Color::BLUE));
        frame.camera(&self.camera, |frame| {
            for (_, side) in self.yard.scene.outlines() {
                frame.line(side.a, side.b).width(2.0).cap(Cap::Round).color(Color::WHITE);
            }
            frame.additive(|frame| self.sparks.draw(frame));
        });
        let Heat(heat) = self.heat.at(frame);
        frame.rect(tile.shift(at)).rounded(2.0).outline(1.0).rotate(heat);
        frame.circle(at, 9.0 * self.job.progress(frame) + frame.fraction());
        frame.arc(at, 9.0, 0.0, math::atan2(1.0, math::sin(frame.time()))).outline(2.0);
        let points = [tile.min, tile.max, at];
        frame.layer(1, |frame| _ = frame.polygon(&points).outline(1.0));
        frame.clip(tile, |frame| _ = frame.polyline(&points).width(2.0).join(Join::Round));
        frame.transform(Affine2::IDENTITY, |frame| {
            _ = frame.triangle(points).colors([Color::RED; 3])
        });
        let cell = WALK.source(frame.time());
        frame.sprite(*sheet, at).source(cell).scale(2.0).centered().flip(true, false).rotate(0.1);
        frame.sprite(*sheet, at).size(tile.size()).nine_slice(2).filter(Filter::Nearest);
        frame.set(*tint, "amount", 0.5);
        frame.effect(*tint, |frame| _ = frame.sprite(*target, at).origin(Vec2::X).repeat(at));
        self.draw_scene(frame);
        if frame.quality() == Quality::High {
            frame.post(*bloom);
            frame.post(*crt);
        }
        let Stats { draw_calls, .. } = frame.stats();
        let size = frame.text(draw_calls, at).size(9.0).font(Font::BOLD).wrap(99.0).measure();
        frame.text(frame.input().label("left"), size).origin(Vec2::X).color(Color::GOLD);
        frame.prompt("[left] Left [back] Pause", frame.assets().size(*sheet)).size(8.0);
        self.menu.draw(frame);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&(self.total, self.paused, &self.heat, &self.dot)).add(&self.yard.ball.position);
        sum.add(&self.menu).add(&self.camera).add(&self.timer).add(&self.yard.world.checksum());
    }

    fn summary(&self, summary: &mut Summary) {
        summary.add("total", self.total);
    }

    fn closing(&mut self, cx: &mut Context) -> bool {
        cx.print(|out| writeln!(out, "bye")).is_ok()
    }
}

impl Veteran {
    fn pause(&mut self, cx: &mut Context) {
        self.paused = self.menu.update(cx, "pause", |ui: &mut Ui| {
            ui.heading("Paused");
            ui.enter_score(&mut self.scores, self.total);
            ui.label("Text");
            ui.value("Total", self.total);
            ui.progress("Timer", self.timer.progress());
            ui.space(8.0);
            ui.toggle("On", &mut true);
            ui.slider("Count", &mut 3, 1..=9, 1);
            ui.show("3 m");
            ui.hint("Explains the row.");
            ui.choice("Pace", &mut 0, [(0, "Calm"), (1, "Brisk")]);
            ui.text_field("Word", &mut String::new(), 12);
            ui.settings();
            ui.bindings(&[("Left", "left")]);
            ui.scores(&self.scores, None, |points| points);
            ui.place(ui.cx.view(), 0.5);
            !(ui.button("Resume") || ui.back())
        });
    }

    fn draw_scene(&self, frame: &mut Frame) {
        let (eye, view) = (Camera3d::perspective(Vec3::Z * 9.0, Vec3::ZERO, 0.8), frame.view());
        let ray: Ray = eye.ray(view.center(), view);
        let picked =
            ray.at(ray.sphere(Vec3::ZERO, 1.0).or(ray.plane(Vec3::ZERO, Vec3::Z)).unwrap());
        frame.scene(view, &eye, |scene: &mut Scene3d| {
            scene.ambient(Color::hex(0x202020));
            scene.sun(Vec3::NEG_Y, Color::WHITE);
            scene.light(picked, Color::WHITE, 9.0);
            scene.shadows(Vec3::ZERO, 9.0);
            for &mesh in &self.art.meshes {
                let draw = scene.mesh(mesh, Vec3::X).scale(Vec3::ONE).rotate(Quat::IDENTITY);
                draw.color(Color::RED).texture(self.art.sheet).gloss(0.5).emission(0.1);
            }
            scene
                .mesh(Mesh::CUBE, picked)
                .transform(Mat4::IDENTITY)
                .unlit()
                .two_sided()
                .transparent();
            scene.line(Vec3::ZERO, Vec3::X, 0.1).additive();
        });
    }
}

#[test]
fn a_game_of_the_first_release_plays() -> Result<()> {
    let _main = || -> ExitCode { engine::run::<Veteran>(config().unpaced()) };
    let mut test = Harness::<Veteran>::new(config(), &["--start", "5", "--quality", "high"])?;
    test.tap(Key::Space)
        .press(Key::Right)
        .until(200, |game| game.yard.landings > 0)
        .release(Key::Right);
    test.player(1).plug(true).stick(Vec2::X).point(Vec2::ONE).click(Vec2::ONE).wheel(Vec2::Y);
    assert!(test.sounds().contains(&test.game.art.beep) && test.summary().ends_with("total=106"));
    assert!(test.draw().is_empty() && test.image()?.width() == 160 && test.stats().draw_calls > 0);
    assert!(test.game.yard.hero.ground.is_some_and(|hit: Hit| hit.tag == 7));

    test.focus(false).resize(320, 180).ticks(2).focus(true).type_text("ACE").tap(Key::Enter);
    let [Score { name, value, .. }] = test.game.scores.entries() else { panic!("one score") };
    assert_eq!((&**name, *value, test.game.menu.focused()), ("ACE", 106, Some("Name")));
    assert!(test.close().reload().assert_replays().has_quit() && test.printed() == "bye\n");

    let cx = test.restart().context();
    let Settings { volume, fullscreen, .. } = cx.settings;
    assert_eq!((cx.saves.get("total"), volume, fullscreen), (Some(106), 1.0, false));
    assert_eq!((cx.keys("left")[0], cx.input.device()), (Key::Left, Device::Keyboard));
    test.monkey(1, 100).assert_replays();
    Ok(())
}

#[test]
fn queries_of_the_first_release_give_their_answers() -> physics::Result<()> {
    let (across, down) = (Segment::new(-Vec2::X, Vec2::X), Segment::new(-Vec2::Y, Vec2::Y));
    assert_eq!(across.intersect(down), Some(Intersection::Point(Vec2::ZERO)));
    assert_eq!((physics::crossings(&[across, down]).len(), across.distance(Vec2::Y)), (1, 1.0));
    assert_eq!(physics::reflect(Vec2::ONE, Vec2::NEG_Y), vec2(1.0, -1.0));

    let Yard { mut scene, paddle, mut world, block, .. } = Yard::new()?;
    let (dot, from, motion) = (Shape::circle(1.0)?, vec2(99.0, 0.0), vec2(0.0, 300.0));
    assert_eq!(scene.cast_ray(from, motion, ALL_LAYERS)?.map(|hit| hit.tag), Some(7));
    assert!(scene.cast(&dot, from, motion, ALL_LAYERS)?.is_some_and(|hit| hit.time < 0.5));
    scene.set(paddle, scene.get(paddle).unwrap().at(from))?;
    assert_eq!(scene.overlaps(&dot, from, ALL_LAYERS)?, [paddle]);
    assert!(scene.remove(paddle).is_some() && scene.iter().count() == 2);
    assert!(world.get(block).is_some_and(|body| body.kind == BodyKind::Dynamic));
    assert!(world.mass(block) > Some(399.0) && !world.is_asleep(block));
    assert!(world.remove(block).is_some() && world.scene().get(block).is_none());
    assert!(Shape::circle(f32::NAN).is_err());
    Ok(())
}
