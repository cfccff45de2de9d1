//! A glTF file's tree of nodes, as bones.

use glam::{Mat4, Quat, Vec3, Vec4};
use gltf::scene::Transform;
use gltf::{Document, Node};
use std::sync::Arc;

use super::file::{File, damaged};
use crate::base::error::Result;
use crate::content::rig::{Bone, BoneTransform, Pose, Rig};

/// Gives a rig that has only bones, and the nodes of the scene with their places in it.
pub(super) fn read(file: &File) -> Result<(Rig, Vec<(Node<'_>, Mat4)>)> {
    let document = &file.document;
    let bone = |index| Bone { name: file.name("nodes", index).into(), parent: None };
    let bones = document.nodes().map(|node| transform(&node)).collect::<Result<_>>()?;
    let mut rig = Rig {
        bones: (0..document.nodes().len()).map(bone).collect(),
        rest: Arc::new(Pose { bones, weights: Vec::new() }),
        ..Rig::default()
    };

    let mut visited = vec![false; rig.bones.len()];
    let mut shown = Vec::new();
    let scene = document.default_scene().or_else(|| document.scenes().next());
    let roots = scene.map_or_else(|| orphans(document), |scene| scene.nodes().collect());
    let mut open: Vec<_> = roots.into_iter().map(|node| (node, None, Mat4::IDENTITY)).collect();
    while let Some((node, parent, above)) = open.pop() {
        let index = node.index();
        if std::mem::replace(&mut visited[index], true) {
            return Err(damaged(format!("node {index} is in the scene twice, or inside itself")));
        }
        rig.bones[index].parent = parent;
        rig.order.push(index);
        let world = above * Mat4::from_cols_array_2d(&node.transform().matrix());
        open.extend(node.children().map(|child| (child, Some(index), world)));
        shown.push((node, world));
    }

    // A skin's joints may lie outside the scene.
    let mut open: Vec<_> = orphans(document).into_iter().map(|node| (node, None)).collect();
    while let Some((node, parent)) = open.pop() {
        let index = node.index();
        if !std::mem::replace(&mut visited[index], true) {
            rig.bones[index].parent = parent;
            rig.order.push(index);
            open.extend(node.children().map(|child| (child, Some(index))));
        }
    }
    match visited.iter().position(|visited| !visited) {
        Some(index) => {
            Err(damaged(format!("node {index} lies under a node that is inside itself")))
        }
        None => Ok((rig, shown)),
    }
}

/// The nodes that have no parent.
fn orphans(document: &Document) -> Vec<Node<'_>> {
    let mut is_child = vec![false; document.nodes().len()];
    for child in document.nodes().flat_map(|node| node.children()) {
        is_child[child.index()] = true;
    }
    document.nodes().filter(|node| !is_child[node.index()]).collect()
}

fn transform(node: &Node) -> Result<BoneTransform> {
    let (scale, rotation, translation) = match node.transform() {
        Transform::Decomposed { translation, rotation, scale } => {
            (Vec3::from(scale), Quat::from_array(rotation), Vec3::from(translation))
        }
        Transform::Matrix { matrix } => {
            Mat4::from_cols_array_2d(&matrix).to_scale_rotation_translation()
        }
    };
    if !(scale.is_finite() && translation.is_finite()) {
        return Err(damaged(format!("node {} holds a number that is not finite", node.index())));
    }
    // A matrix with a scale of zero has no rotation to find.
    let rotation = Quat::from_vec4(Vec4::from(rotation).normalize_or(Vec4::W));
    Ok(BoneTransform { translation, rotation, scale })
}
