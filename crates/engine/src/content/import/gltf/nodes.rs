//! A glTF file's tree of nodes, as bones.

use glam::{Mat4, Quat, Vec3, Vec4};
use gltf::scene::Transform;
use gltf::{Document, Node};
use std::collections::BTreeSet;
use std::sync::Arc;

use super::file::{File, damaged};
use crate::base::error::Result;
use crate::content::rig::{Bone, BoneTransform, Pose, Rig};

/// Gives a rig that has only bones, and the nodes of the scene with their places in it.
///
/// Damage that need not spoil the scene is mended, and named in `left_out`.
pub(super) fn read<'a>(
    file: &'a File,
    left_out: &mut BTreeSet<String>,
) -> Result<(Rig, Vec<(Node<'a>, Mat4)>)> {
    let document = &file.document;
    let mut rig = Rig::default();
    let mut rest = Pose::default();
    for node in document.nodes() {
        let index = node.index();
        rig.bones.push(Bone { name: file.name("nodes", index).into(), parent: None });
        rest.bones.push(transform(&node).unwrap_or_else(|| {
            left_out.insert(format!("the transform of node {index}, which is not finite"));
            BoneTransform { translation: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE }
        }));
    }
    rig.rest = Arc::new(rest);

    // Walk the scene from its roots, so that each parent comes before its children.
    let mut visited = vec![false; rig.bones.len()];
    let mut shown = Vec::new();
    let roots = match document.default_scene().or_else(|| document.scenes().next()) {
        Some(scene) => scene.nodes().collect(),
        None => orphans(document),
    };
    let mut open: Vec<_> = roots.into_iter().map(|node| (node, None, Mat4::IDENTITY)).collect();
    while let Some((node, parent, above)) = open.pop() {
        let index = node.index();
        if visited[index] {
            return Err(damaged(format!("node {index} is in the scene twice, or inside itself")));
        }
        visited[index] = true;
        rig.bones[index].parent = parent;
        rig.order.push(index);
        let world = above * Mat4::from_cols_array_2d(&node.transform().matrix());
        open.extend(node.children().map(|child| (child, Some(index), world)));
        shown.push((node, world));
    }

    // The nodes outside the scene become bones too, since a skin's joints may be among them.
    for root in orphans(document).into_iter().rev() {
        add_bones(root, &mut rig, &mut visited);
    }
    // A node that no root leads to is in a cycle or below one. Making it a root cuts the cycle.
    for node in document.nodes() {
        let index = node.index();
        if !visited[index] {
            left_out.insert(format!("the parent of node {index}, whose ancestors form a cycle"));
            add_bones(node, &mut rig, &mut visited);
        }
    }
    debug_assert_eq!(rig.order.len(), rig.bones.len(), "each bone is in the order once");
    Ok((rig, shown))
}

/// Links `root` and the nodes below it into the rig, but for those that are in it already.
fn add_bones(root: Node, rig: &mut Rig, visited: &mut [bool]) {
    let mut open = vec![(root, None)];
    while let Some((node, parent)) = open.pop() {
        let index = node.index();
        if !visited[index] {
            visited[index] = true;
            rig.bones[index].parent = parent;
            rig.order.push(index);
            open.extend(node.children().map(|child| (child, Some(index))));
        }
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

/// Where a node is as seen from its parent, if that is finite.
fn transform(node: &Node) -> Option<BoneTransform> {
    let (scale, rotation, translation) = match node.transform() {
        Transform::Decomposed { translation, rotation, scale } => {
            (Vec3::from(scale), Quat::from_array(rotation), Vec3::from(translation))
        }
        Transform::Matrix { matrix } => {
            Mat4::from_cols_array_2d(&matrix).to_scale_rotation_translation()
        }
    };
    if !(scale.is_finite() && translation.is_finite()) {
        return None;
    }
    // A matrix with a scale of zero has no rotation to find.
    let rotation = Quat::from_vec4(Vec4::from(rotation).normalize_or(Vec4::W));
    Some(BoneTransform { translation, rotation, scale })
}
