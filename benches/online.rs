//! Measures online play. `docs/performance.md` has the commands and the results.
//!
//! - `rollback`: what it costs to roll back eight ticks, in Tetris and with 300 rigid bodies.
//! - `matches [N] [--real-time]`: N matches of Tetris between bots, side by side, for a minute each.

use engine::prelude::*;
use netplay::{Link, Match, Network, Rules, Tick};
use physics::{Body, Collider, ColliderId, Shape, World};
use std::hint::black_box;
use std::time::{Duration, Instant};
use tetris::bot::{Bot, Strength};
use tetris::rules::{Handling, MatchInput, Versus};
use tetris::{Tetris, config};

const DT: f32 = 1.0 / 60.0;
const MINUTE: u32 = 3600;
const ROLLED_BACK: usize = 8;

/// 300 boxes and balls in a bin. Each player turns a paddle in it, so that none of them sleeps.
#[derive(Clone)]
struct Mixer {
    world: World,
    paddles: [ColliderId; 2],
}

impl Mixer {
    fn new(rng: &mut Rng) -> Self {
        let mut world = World::new(vec2(0.0, 980.0));
        let wall = Collider::new(Shape::new_rect(Vec2::splat(2000.0)));
        for at in [vec2(0.0, 1000.0), vec2(-1250.0, 0.0), vec2(1250.0, 0.0)] {
            world.add(wall.at(at), Body::STATIC);
        }
        let shapes = [Shape::new_rect(Vec2::splat(18.0)), Shape::new_circle(9.0)];
        for index in 0..300 {
            let place = vec2((index % 20) as f32 - 9.5, -7.0 - (index / 20) as f32) * 22.0;
            let collider = Collider::new(shapes[index % 2]).at(place + rng.direction());
            world.add(collider, Body::DYNAMIC);
        }
        let paddle = Collider::new(Shape::new_capsule(vec2(-60.0, 0.0), vec2(60.0, 0.0), 6.0));
        let paddles =
            [-120.0, 120.0].map(|x| world.add(paddle.at(vec2(x, -90.0)), Body::KINEMATIC));
        Self { world, paddles }
    }
}

impl Rules for Mixer {
    type Input = f32;
    type Event = ();

    fn start(_players: usize, rng: &mut Rng) -> Self {
        Self::new(rng)
    }

    fn tick(&mut self, tick: Tick<f32>) -> Vec<()> {
        for (&paddle, &input) in self.paddles.iter().zip(tick.inputs) {
            self.world.modify(paddle, |_, body| body.spin = 2.0 * input);
        }
        self.world.simulate(tick.dt);
        Vec::new()
    }
}

impl State for Mixer {
    fn feed(&self, sum: &mut Checksum) {
        sum.add(&self.world.portable_checksum());
    }
}

/// Plays a match, and at every eighth tick does what `Online` does in its deepest rollback: it
/// simulates eight ticks again, each from a clone, and takes the checksum of each as it is confirmed.
fn time_rollbacks<R: Rules>(name: &str, mut inputs: impl FnMut(&R) -> [R::Input; 2]) {
    let mut game = Match::<R>::new(2, 1, DT);
    let mut times = Vec::new();
    while game.ticks() < MINUTE && !game.state.is_over() {
        let mut states = vec![game.clone()];
        let mut played = Vec::new();
        for _ in 0..ROLLED_BACK {
            played.push(inputs(&game.state));
            game.tick(&played[played.len() - 1]);
        }

        let start = Instant::now();
        for (index, inputs) in played.iter().enumerate() {
            let mut next = states[index].clone();
            black_box(next.tick(inputs));
            black_box(Checksum::default().add(&next).value());
            states.push(next);
        }
        drop(states);
        times.push(start.elapsed().as_secs_f64() * 1e3);
    }
    times.sort_by(f64::total_cmp);
    let [median, p99] = [50, 99].map(|percent| times[times.len() * percent / 100]);
    println!("{name}: rollbacks={} median_ms={median:.3} p99_ms={p99:.3}", times.len());
}

fn rollback() {
    let mut players = [1, 2].map(|seed| (Bot::new(Strength::Hard, seed), MatchInput::default()));
    time_rollbacks::<Versus>("tetris", |versus| {
        for ((bot, input), side) in players.iter_mut().zip(&versus.sides) {
            input.advance(bot.buttons(&side.round), Handling::default());
        }
        players.each_ref().map(|(_, input)| *input)
    });
    time_rollbacks::<Mixer>("300 bodies", |_| [1.0, -1.0]);
}

fn count(game: &Harness<Tetris>, key: &str) -> u32 {
    let summary = game.summary();
    let value = summary.split(' ').find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='));
    value.and_then(|value| value.parse().ok()).expect("the summary has that number")
}

fn matches(how_many: u64, in_real_time: bool) -> Result<()> {
    let mut all = Vec::new();
    for seed in 0..how_many {
        let link = Link { delay: 55, jitter: 10, loss: 0.1, seed, ..Link::default() };
        let network = Network::new(link);
        let start = |flag, seed: u64| {
            let flags = [flag, "7000", "--autoplay", "--seed", &seed.to_string()];
            Harness::<Tetris>::new(network.connect(config()), &flags)
        };
        let pair = [start("--host", 2 * seed)?, start("--join", 2 * seed + 1)?];
        all.push((network, pair));
    }

    // Three seconds more, in which they meet.
    let start = Instant::now();
    for tick in 1..=MINUTE + 180 {
        for (network, pair) in &mut all {
            network.ticks(&mut pair.each_mut(), 1);
        }
        if in_real_time {
            let due = start + Duration::from_secs(tick.into()) / 60;
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
        }
    }

    let games = || all.iter().flat_map(|(_, pair)| pair);
    let total = |key| games().map(|game| count(game, key)).sum::<u32>();
    let percent = |stalls, ticks| 100.0 * f64::from(stalls) / f64::from(stalls + ticks);
    let of_game = |game| percent(count(game, "stalls"), count(game, "match_ticks"));
    let stalled = percent(total("stalls"), total("match_ticks"));
    let compared = games().map(|game| count(game, "agreed_tick")).min().unwrap_or(0);
    println!(
        "matches={how_many} seconds={:.0} match_ticks={} least_compared={compared} rollbacks={} \
         desyncs={} stalled_percent={stalled:.3} worst_percent={:.3}",
        start.elapsed().as_secs_f64(),
        total("match_ticks"),
        total("rollbacks"),
        total("desyncs"),
        games().map(of_game).fold(0.0, f64::max),
    );
    if total("desyncs") > 0 || stalled >= 1.0 || compared == 0 {
        return Err(Error::new("the matches must be played, with no desync and under 1% stalled"));
    }
    Ok(())
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let how_many = arguments.iter().find_map(|word| word.parse().ok()).unwrap_or(100);
    match arguments.first().map(String::as_str) {
        Some("rollback") => rollback(),
        Some("matches") => matches(how_many, arguments.iter().any(|it| it == "--real-time"))?,
        _ => return Err(Error::new("usage: online rollback | matches [N] [--real-time]")),
    }
    Ok(())
}
