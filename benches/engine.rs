//! Times the trains beside the oracle and a plain walk, and the reader by itself.

use std::hint::black_box;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, Throughput, criterion_group, criterion_main};
use geartrain::format::{self, Format, Options, Reader};
use geartrain::{Direction, DynTrain, Gear, Mesh, Move, Pole, Train, oracle};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

/// Too many for the branch predictor to learn.
const MOVES: usize = 100_000;

fn random_gears(count: usize, teeth: usize) -> Vec<Gear> {
    let mut random = Pcg64::new(1, 1);
    (0..count)
        .map(|_| Gear::from_bits(random.next_u64(), teeth).unwrap())
        .collect()
}

fn random_moves(count: usize, gears: usize) -> Vec<Move> {
    let mut random = Pcg64::new(2, 2);
    let directions = [Direction::Clockwise, Direction::CounterClockwise];
    let move_of = |draw: usize| Move::new(draw / 2 % gears, directions[draw % 2]);
    (0..count)
        .map(|_| move_of(random.next_u32() as usize))
        .collect()
}

/// The usual fast solution: a word a gear, and a walk to each end of the cascade.
fn plain_walk(words: &mut [u64], teeth: usize, mv: Move) {
    let engaged = |left: u64, right: u64| ((left >> 2) ^ (right >> 6)) & 1 == 1;
    let mut first = mv.driver;
    let mut last = mv.driver;
    while first > 0 && engaged(words[first - 1], words[first]) {
        first -= 1;
    }
    while last + 1 < words.len() && engaged(words[last], words[last + 1]) {
        last += 1;
    }
    let reversed = (mv.driver - first) % 2 == 1;
    let clockwise = (mv.direction == Direction::Clockwise) != reversed;
    let mut shift = if clockwise { 1 } else { teeth - 1 };
    for word in &mut words[first..=last] {
        *word = ((*word << shift) | (*word >> (teeth - shift))) & (u64::MAX >> (64 - teeth));
        shift = teeth - shift;
    }
}

fn time_each<R>(
    group: &mut BenchmarkGroup<'_, WallTime>,
    name: &str,
    moves: &[Move],
    mut turn: impl FnMut(Move) -> R,
) {
    group.throughput(Throughput::Elements(moves.len() as u64));
    group.bench_function(name, |bencher| {
        bencher.iter(|| moves.iter().for_each(|&mv| drop(black_box(turn(mv)))));
    });
}

fn time_plain_walk(group: &mut BenchmarkGroup<'_, WallTime>, gears: &[Gear], moves: &[Move]) {
    let teeth = gears[0].teeth();
    let mut words: Vec<u64> = gears.iter().map(|gear| gear.bits()).collect();
    time_each(group, "plain walk", moves, |mv| {
        plain_walk(&mut words, teeth, mv)
    });
}

fn train<const N: usize, const T: usize>(criterion: &mut Criterion) {
    let gears = random_gears(N, T);
    let mesh = Mesh::default();
    let moves = random_moves(10 * MOVES, N);
    let mut group = criterion.benchmark_group(format!("Train {N}x{T}"));

    let mut poles: Vec<Vec<Pole>> = gears.iter().map(|gear| gear.poles().collect()).collect();
    time_each(&mut group, "oracle", &moves, |mv| {
        oracle::turn(&mut poles, mesh, mv)
    });
    time_plain_walk(&mut group, &gears, &moves);
    let mut train = Train::<N, T>::new(gears, mesh).unwrap();
    time_each(&mut group, "turn", &moves, |mv| train.turn(mv).unwrap());
    group.bench_function("play", |bencher| {
        bencher.iter(|| black_box(&mut train).play(&moves))
    });
}

fn dyn_train(criterion: &mut Criterion, name: &str, gears: Vec<Gear>, walked_moves: usize) {
    let moves = random_moves(MOVES, gears.len());
    let shape = format!("{}x{}", gears.len(), gears[0].teeth());
    let mut group = criterion.benchmark_group(format!("DynTrain {name} {shape}"));

    time_plain_walk(&mut group, &gears, &moves[..walked_moves]);
    let mut train = DynTrain::new(gears, Mesh::default()).unwrap();
    time_each(&mut group, "turn", &moves, |mv| train.turn(mv).unwrap());
    group.bench_function("play", |bencher| {
        bencher.iter(|| black_box(&mut train).play(&moves))
    });
}

fn short_cascades(criterion: &mut Criterion) {
    for (gears, teeth) in [(1_000, 8), (1_000_000, 8), (1_000_000, 12), (1_000_000, 64)] {
        dyn_train(criterion, "short", random_gears(gears, teeth), MOVES);
    }
}

fn long_cascades(criterion: &mut Criterion) {
    for (count, teeth) in [(1_000, 8), (30_000, 8), (1_000_000, 8), (1_000_000, 64)] {
        let locked = |index: usize| Gear::from_bits(0x5555_5555_5555_5555 << (index % 2), teeth);
        let gears = (0..count).map(|index| locked(index).unwrap()).collect();
        dyn_train(criterion, "long", gears, 10_000_000 / count);
    }
}

fn reader(criterion: &mut Criterion) {
    for (format, gears) in [(Format::Boj14891, 4), (Format::Boj15662, 1_000)] {
        let mut bytes = Vec::new();
        let case = (random_gears(gears, 8), random_moves(MOVES, gears));
        format::write(&mut bytes, format, [case]).unwrap();
        let text = String::from_utf8(bytes).unwrap();

        let mut group = criterion.benchmark_group(format!("reader {format}"));
        group.throughput(Throughput::Elements(MOVES as u64));
        for (name, text) in [
            ("LF", text.clone()),
            ("CRLF", text.replace('\n', "\r\n")),
            ("general path", text.replace(' ', "\t")),
        ] {
            let read = || {
                let mut reader = Reader::new(text.as_bytes(), Options::default()).unwrap();
                let mut moves = reader.next_case().unwrap().unwrap().moves();
                assert!(moves.find_map(|mv| mv.map(black_box).err()).is_none());
            };
            group.bench_function(name, |bencher| bencher.iter(read));
        }
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(20);
    targets = train::<4, 8>, train::<8, 64>, train::<9, 8>, train::<100, 12>, short_cascades, long_cascades, reader
}
criterion_main!(benches);
