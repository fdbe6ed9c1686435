const COIN = 5;
let gold = 0;

fn earn(coins) { gold += coins * COIN; }
fn greet_player() { `hello, ${player_name}` }
