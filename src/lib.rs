mod dice;
mod games;
mod limits;
mod puzzles;
#[cfg(test)]
mod testing;
mod text;
mod work;
