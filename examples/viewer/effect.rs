//! An effect, on a test card or on a ball. Its parameters are all zero.

use crate::pose::Pose;
use crate::subject::Subject;
use engine::prelude::*;
use std::path::Path;

pub struct Trial {
    effect: Effect,
    card: Texture,
    /// For an effect that is made for meshes.
    ball: Option<Mesh>,
}

impl Trial {
    pub fn load(cx: &mut Context, path: &Path) -> Result<Self> {
        let effect = cx.load(path)?;
        let code =
            |line: &str| line.split("//").next().is_some_and(|code| code.contains("Surface"));
        let for_meshes = cx.read(path, |text| Ok(text.lines().any(code)))?;
        let patch = |x, y| Color::hsv((x / 32) as f32 / 8.0, 0.7, 1.0 - (y / 32) as f32 / 8.0);
        let card = cx.add(Image::from_fn(256, 192, patch));
        let ball = for_meshes.then(|| cx.add(Model::sphere(1.0)));
        Ok(Self { effect, card, ball })
    }
}

impl Subject for Trial {
    fn draw(&self, frame: &mut Frame, pose: Pose) {
        let view = frame.view();
        if let Some(ball) = self.ball {
            let camera = Camera3d::perspective(Vec3::Z * 4.5 / pose.zoom.min(3.0), Vec3::ZERO, 0.6);
            frame
                .scene(view, &camera, |scene| _ = scene.mesh(ball, Vec3::ZERO).effect(self.effect));
        } else {
            let scale = (view.height() - 150.0) / 192.0 * pose.zoom;
            frame.effect(self.effect, |frame| {
                frame.sprite(self.card, view.center() + pose.offset).centered().scale(scale);
            });
        }
    }

    fn caption(&self) -> String {
        if self.ball.is_some() { "An effect for meshes" } else { "An effect for 2D" }.into()
    }

    fn free(&self, cx: &mut Context) {
        cx.free(self.effect);
        cx.free(self.card);
        if let Some(ball) = self.ball {
            cx.free(ball);
        }
    }
}
