//! Drawing a glTF model: its pose, and its solid and blended parts.

use super::scene3d_list::{BatchKey, Instance, Kind, PALETTE};
use super::{MeshDraw, Scene3d};
use crate::assets::MeshData;
use crate::base::error::Error;
use crate::content::Pose;
use glam::{Mat3, Vec3, Vec4};

/// A pose that has been written to the scene's palette.
#[derive(Clone, Copy)]
pub(super) struct Posed {
    /// Where its joints start there, and its morph weights.
    joints: u32,
    weights: u32,
    /// Of a sphere that holds the model in this pose.
    center: Vec3,
    radius: f32,
}

impl MeshDraw<'_, '_, '_> {
    /// Draws a glTF model in a pose. Its shadow follows, and all that share a mesh still share a
    /// draw call.
    #[inline]
    pub fn pose(mut self, pose: &Pose) -> Self {
        self.posed = self.scene.write_pose(self.key, pose);
        self
    }

    /// Draws a glTF model so many seconds into the clip of this name, which loops. A name that it
    /// lacks is reported over the game.
    #[inline]
    pub fn play(mut self, clip: &str, seconds: f32) -> Self {
        let Some(model) = self.scene.frame.assets.model(self.key.mesh) else { return self };
        match model.clip(clip) {
            Ok(clip) => {
                // The scene keeps this pose's memory from one model to the next.
                let mut pose = std::mem::take(&mut self.scene.list.pose);
                pose.bones.clone_from(&clip.rest.bones);
                pose.weights.clone_from(&clip.rest.weights);
                clip.apply(seconds.rem_euclid(clip.duration), &mut pose);
                self.posed = self.scene.write_pose(self.key, &pose);
                self.scene.list.pose = pose;
            }
            Err(error) => self.scene.frame.canvas.complain(error),
        }
        self
    }
}

impl Scene3d<'_, '_> {
    fn write_pose(&mut self, key: BatchKey, pose: &Pose) -> Option<Posed> {
        let rig = self.frame.assets.model(key.mesh)?.rig.as_ref()?;
        let list = &mut self.list;
        let joints = list.palette.len();
        // A joint's matrix takes three vectors, and four morph weights share one.
        let weights = joints + rig.joints.len() * 3;
        if weights + rig.morphs.len().div_ceil(4) > PALETTE {
            let most = PALETTE / 3;
            let problem =
                format_args!("a scene may pose {most} joints, and further models stay at rest");
            self.frame.canvas.complain(Error::new(problem));
            return None;
        }
        let (center, radius) = rig.write_palette(pose, &mut list.bones, &mut list.palette);
        Some(Posed { joints: joints as u32, weights: weights as u32, center, radius })
    }

    /// `key.blended` tells whether the call asked for blending by the texture's alpha.
    pub(super) fn add_model(
        &mut self,
        data: &MeshData,
        mut key: BatchKey,
        instance: Instance,
        posed: Option<Posed>,
        moves_vertices: bool,
    ) {
        let axes = Mat3::from_cols(instance.axes[0], instance.axes[1], instance.axes[2]);
        let to_world = |point: Vec3| instance.origin + axes * point;
        let center = to_world(posed.map_or(Vec3::ZERO, |it| it.center));
        let radius = posed.map_or(data.radius, |it| it.radius) * instance.stretch();
        let sane = center.is_finite() && radius.is_finite();
        let seen = sane && (moves_vertices || self.sees(center, radius));

        let by_texture = key.blended;
        key.blended |= instance.color.a < 255;
        let may_cast = key.lit && !key.blended;
        let kept_for_shadow = sane && may_cast && self.list.shadow.is_some();
        if !(seen || kept_for_shadow) {
            // Its pose was the last to be written, and is not needed after all.
            if let Some(posed) = posed {
                self.list.palette.truncate(posed.joints as usize);
            }
            return;
        }

        let extra =
            posed.map_or(Vec4::ZERO, |it| Vec4::new(it.joints as f32, it.weights as f32, 0.0, 0.0));
        let mut add = |part: Option<u32>, anchor: Vec3, casts_shadow: bool| {
            let kind = Kind::Model { part, posed: posed.is_some(), by_texture, casts_shadow };
            let key = BatchKey { kind, blended: key.blended || part.is_some(), ..key };
            if seen {
                self.list.add(key, instance, extra, anchor);
            } else if casts_shadow {
                self.list.add_unseen(key, instance, extra, center.extend(radius));
            }
        };
        // The solid parts go together, and each blended one is sorted by its own centre.
        if data.blended_parts.len() < data.model.parts.len() {
            add(None, instance.origin, may_cast);
        }
        for part in &data.blended_parts {
            add(Some(part.index), to_world(part.center), may_cast && part.casts_shadow);
        }
    }
}
