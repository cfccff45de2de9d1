//! A 3D model over a grid, playing its clips.

use crate::pose::Pose;
use crate::subject::{Choice, Subject, count, extension};
use engine::Clock;
use engine::glam::EulerRot;
use engine::prelude::*;
use std::path::Path;

/// From the top of the picture to the bottom, in radians.
const FIELD_OF_VIEW: f32 = 0.6;
/// How far a drag of one unit turns a model, in radians.
const TURN: f32 = 0.008;
/// The camera's turn and tilt before any drag, in radians.
const FIRST_ANGLES: Vec2 = vec2(-0.6, 0.4);
/// The picture has room for the model at so many moments of its clip.
const FITTED_POSES: u8 = 8;

pub struct Solid {
    mesh: Mesh,
    triangles: usize,
    /// The one that plays, by its number and its name. With none, the model is at rest.
    clip: Option<(usize, String)>,
    clip_count: usize,
    clock: Clock,
    /// The time in the clip at which it is held still, if it is.
    held: Option<f32>,
    sky: bool,
    /// Brings it into the sphere of radius 1 about the origin.
    fit: Mat4,
    /// The height of its lowest point after that.
    floor: f32,
    /// glTF says which side of a face shows, and OBJ does not.
    two_sided: bool,
}

impl Solid {
    pub fn load(cx: &mut Context, path: &Path, choice: &Choice) -> Result<Self> {
        if choice.time.is_some_and(|time| !time.is_finite()) {
            return Err(Error::usage("--time takes a number of seconds"));
        }
        let mesh = cx.load(path)?;
        let model = cx.assets.model(mesh).expect("it has just been loaded");
        let wanted = choice.clip.as_deref().or(choice.time.map(|_| "0"));
        let clip = wanted.map(|wanted| find_clip(model, wanted)).transpose();
        let clip = clip.map_err(|error| error.in_file(path.display()))?;
        let mut solid = Self {
            mesh,
            triangles: model.triangles(),
            clip: None,
            clip_count: 0,
            clock: Clock::default(),
            held: choice.time,
            sky: cx.flag("sky"),
            fit: Mat4::IDENTITY,
            floor: 0.0,
            two_sided: extension(path) == "obj",
        };
        if cx.flag("print") {
            let posed =
                clip.map(|clip| model.posed(&model.clips()[clip].once(choice.time.unwrap_or(0.0))));
            let (min, max) = posed.as_ref().unwrap_or(model).bounds();
            // Adding zero turns -0 into 0.
            let [min, max] = [min + 0.0, max + 0.0].map(|it| format!("{},{},{}", it.x, it.y, it.z));
            cx.print_and_quit(|out| writeln!(out, "min={min} max={max}"))?;
        } else {
            solid.choose(model, clip.unwrap_or(0));
        }
        Ok(solid)
    }

    /// Starts a clip, or with a number past the last the rest pose, and fits the picture to it.
    fn choose(&mut self, model: &Model, number: usize) {
        let clip = model.clips().get(number);
        self.clip = clip.map(|clip| (number, clip.name().into()));
        self.clip_count = model.clips().len();
        self.clock = Clock::default();

        let used = |model: &Model| -> Vec<Vec3> {
            model.indices().iter().map(|&index| model.vertices()[index as usize].position).collect()
        };
        let mut points = used(model);
        if let Some(clip) = clip {
            for step in 0..=FITTED_POSES {
                let time = clip.duration() * f32::from(step) / f32::from(FITTED_POSES);
                points.extend(used(&model.posed(&clip.once(time))));
            }
        }
        let low = points.iter().copied().fold(Vec3::MAX, Vec3::min);
        let high = points.iter().copied().fold(Vec3::MIN, Vec3::max);
        let center = low / 2.0 + high / 2.0;
        // In `f64`, since a file's units may be anything.
        let reach = |point: &Vec3| point.as_dvec3().distance(center.as_dvec3());
        let scale = points.iter().map(reach).fold(1e-30, f64::max).recip() as f32;
        self.fit = Mat4::from_scale(Vec3::splat(scale)) * Mat4::from_translation(-center);
        self.floor = (low.y - center.y) * scale;
    }
}

impl Subject for Solid {
    fn update(&mut self, cx: &mut Context) {
        self.clock.tick(cx);
        if cx.input.pressed("next")
            && self.clip_count > 0
            && let Some(model) = cx.assets.model(self.mesh)
        {
            self.held = None;
            self.choose(model, self.clip.as_ref().map_or(0, |(number, _)| number + 1));
        }
    }

    fn steer(&self, pose: Pose, drag: Vec2, wheel: f32) -> Pose {
        // The camera stops short of the poles.
        let [least, most] = [-1.5, 1.5].map(|tilt| (tilt - FIRST_ANGLES.y) / TURN);
        let offset = pose.offset + drag;
        Pose { offset: offset.with_y(offset.y.clamp(least, most)), zoom: pose.zoomed(wheel) }
    }

    fn draw(&self, frame: &mut Frame, pose: Pose) {
        let view = frame.view();
        let Self { mesh, fit, floor, two_sided, .. } = *self;
        let angles = FIRST_ANGLES + pose.offset * TURN;
        let turn = Quat::from_euler(EulerRot::YXZ, -angles.x, -angles.y, 0.0);
        // A sphere of radius 1 just fills an angle a from a distance of 1 / sin(a / 2).
        let narrowness = (view.size().y / view.size().x).max(1.0);
        let distance = 1.1 * narrowness / (FIELD_OF_VIEW / 2.0).sin() / pose.zoom;
        let mut camera =
            Camera3d::perspective(turn * Vec3::Z * distance, Vec3::ZERO, FIELD_OF_VIEW);
        camera.near = distance / 50.0;
        camera.far = distance + 4.0;
        let model_pose = self.clip.as_ref().and_then(|&(number, _)| {
            let clip = frame.assets().model(mesh)?.clips().get(number)?;
            Some(self.held.map_or_else(|| clip.at(self.clock.at(frame)), |time| clip.once(time)))
        });
        frame.scene(view, &camera, |scene| {
            // The sun goes with the camera, so that no side is dark.
            scene.sun(turn * vec3(0.45, -0.5, -0.75), Color::hex(0xe6e6e6));
            draw_grid(scene, floor - 0.01);
            if self.sky {
                scene.sky_light(Color::hex(0x9db8e0), Color::hex(0xc8c8c8), Color::hex(0x3a3630));
            }
            let gloss = if self.sky { 0.5 } else { 0.35 };
            let mut model = scene.mesh(mesh, Vec3::ZERO).transform(fit).gloss(gloss);
            if let Some(pose) = &model_pose {
                model = model.pose(pose);
            }
            if two_sided {
                model.two_sided();
            }
        });
    }

    fn caption(&self) -> String {
        let triangles = count(self.triangles, "triangle");
        let clips = count(self.clip_count, "clip");
        match &self.clip {
            Some((number, name)) => format!("{triangles}, {clips}; playing {number} {name}"),
            None if self.clip_count > 0 => format!("{triangles}, {clips}; at rest"),
            None => triangles,
        }
    }

    fn next(&self) -> Option<&'static str> {
        (self.clip_count > 0).then_some("Next clip")
    }

    fn summary(&self, summary: &mut Summary) {
        summary.add("triangles", self.triangles);
    }

    fn free(&self, cx: &mut Context) {
        cx.free(self.mesh);
    }
}

/// The number of the clip that the command line names.
fn find_clip(model: &Model, wanted: &str) -> Result<usize> {
    let clips = model.clips();
    let by_number = wanted.parse().ok().filter(|&number| number < clips.len());
    by_number.or_else(|| clips.iter().position(|clip| clip.name() == wanted)).ok_or_else(|| {
        let entry =
            |(number, clip): (usize, &engine::ModelClip)| format!("\n    {number} {}", clip.name());
        let list: String = clips.iter().enumerate().map(entry).collect();
        Error::usage(format_args!(
            "there is no clip {wanted}; the model has {}{list}",
            count(clips.len(), "clip")
        ))
    })
}

/// A disc of lines at a height.
fn draw_grid(scene: &mut Scene3d, height: f32) {
    for step in -5..=5i8 {
        let across = f32::from(step) / 4.0;
        let along = (1.4 * 1.4 - across * across).sqrt();
        for (a, b) in [(Vec3::X, Vec3::Z), (Vec3::Z, Vec3::X)] {
            let middle = a * across + Vec3::Y * height;
            scene.line(middle - b * along, middle + b * along, 0.006).color(Color::hex(0x7c8aad));
        }
    }
}
