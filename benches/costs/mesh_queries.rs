//! Prints what a ray, a swept sphere and a character's move cost among 100,000 triangles.

use engine::{Character3d, MeshCollider, Ray, prelude::*};
use std::hint::black_box;
use std::time::Instant;

/// Hills of this many squares a side, at two triangles each.
const SIDE: usize = 224;
const QUERIES: usize = 50_000;

fn height(x: f32, z: f32) -> f32 {
    6.0 * math::sin(x * 0.07) * math::cos(z * 0.09) + 0.6 * math::sin(x * 0.9 + z * 0.7)
}

fn hills() -> Vec<[Vec3; 3]> {
    let corner = |x: usize, z: usize| vec3(x as f32, height(x as f32, z as f32), z as f32);
    let square = |index: usize| {
        let (x, z) = (index % SIDE, index / SIDE);
        let [a, b, c, d] = [corner(x, z), corner(x, z + 1), corner(x + 1, z + 1), corner(x + 1, z)];
        [[a, b, c], [a, c, d]]
    };
    (0..SIDE * SIDE).flat_map(square).collect()
}

fn point(rng: &mut Rng) -> Vec3 {
    Vec3::from([(); 3].map(|()| rng.range(-1.0..1.0)))
}

/// Prints the median of five rounds, and the share of queries that hit.
fn time(name: &str, rays: &[Ray], query: impl Fn(&Ray) -> bool) {
    let mut hits = 0;
    let mut rounds = [(); 5].map(|()| {
        let start = Instant::now();
        hits = rays.iter().filter(|ray| query(black_box(ray))).count();
        start.elapsed().as_secs_f64() * 1e6 / rays.len() as f64
    });
    rounds.sort_by(f64::total_cmp);
    println!("  {name}: {:.2} us, {}% hit", rounds[2], hits * 100 / rays.len());
}

fn measure(name: &str, triangles: Vec<[Vec3; 3]>, mut ray: impl FnMut() -> Ray) {
    let count = triangles.len();
    let start = Instant::now();
    let mesh = MeshCollider::from(triangles);
    println!("{name}: {count} triangles, built in {:.0?}", start.elapsed());
    let rays: Vec<Ray> = (0..QUERIES).map(|_| ray()).collect();
    time("ray", &rays, |ray| ray.mesh(&mesh).is_some());
    for length in [2.0, 300.0] {
        let sweep = |ray: &Ray| mesh.sweep(ray.origin, 0.5, ray.direction * length).is_some();
        time(&format!("sphere of 0.5, moving {length}"), &rays, sweep);
    }
    time("slide", &rays, |ray| {
        let mut hero = Character3d::new(ray.origin, 0.5);
        hero.velocity = ray.direction * 60.0;
        mesh.slide(&mut hero, 1.0 / 60.0);
        hero.ground.or(hero.wall).is_some()
    });
}

pub fn run() {
    let rng = &mut Rng::new(1);
    // Each query starts somewhere else, so few find their triangles in the nearest cache.
    // In the second landscape, the sphere is ten triangles wide.
    for (name, scale) in [("hills", 1.0), ("fine hills", 0.1)] {
        let triangles =
            hills().iter().map(|corners| corners.map(|corner| corner * scale)).collect();
        measure(name, triangles, || {
            let [x, z] = [(); 2].map(|()| rng.range(0.0..SIDE as f32));
            let origin = vec3(x, height(x, z), z) * scale + Vec3::Y * rng.range(0.7..2.0);
            let way = point(rng);
            Ray { origin, direction: way.with_y(-way.y.abs()).normalize() }
        });
    }
    let scraps = (0..100_000).map(|_| {
        let center = point(rng) * 50.0;
        [(); 3].map(|()| center + point(rng))
    });
    let scraps = scraps.collect();
    measure("scraps", scraps, || Ray {
        origin: point(rng) * 50.0,
        direction: point(rng).normalize(),
    });
}
