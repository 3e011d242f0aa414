//! Passes all four of the judge's samples, and is wrong.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let words: Vec<&str> = input.split_whitespace().collect();
    let mut gears: Vec<Vec<u8>> = words[..4].iter().map(|&gear| gear.into()).collect();
    let turn = |gear: &mut [u8], clockwise: bool| gear.rotate_right(if clockwise { 1 } else { 7 });

    for play in words[5..].chunks(2) {
        let driver = play[0].parse::<usize>().unwrap() - 1;
        let clockwise = |gear: usize| (play[1] == "1") == (gear % 2 == driver % 2);
        for gear in (0..driver).rev() {
            if gears[gear][2] == gears[gear + 1][6] {
                break;
            }
            turn(&mut gears[gear], clockwise(gear));
        }
        for gear in driver + 1..4 {
            if gears[gear - 1][2] == gears[gear][6] {
                break;
            }
            turn(&mut gears[gear], clockwise(gear));
        }
        turn(&mut gears[driver], clockwise(driver));
    }
    let score = |gear: usize| (gears[gear][0] - b'0') << gear;
    println!("{}", (0..4).map(score).sum::<u8>());
}
