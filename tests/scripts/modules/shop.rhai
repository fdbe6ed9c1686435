import "modules/purse";

fn sell() { earn(2); }
