// The games on offer. Each has a 16:9 picture in pictures/, under its name.

const GAMES = [
    #{ name: "chase", title: "Target Chase", color: "#ffd23f",
       blurb: "Run down an archery target that halves each time you catch it." },
    #{ name: "motorbike", title: "Motorbike", color: "#ff7a59",
       blurb: "Ride under as many arches as you can in three minutes." },
    #{ name: "circuits", title: "Circuits", color: "#6fe3a1",
       blurb: "Flip switches, wire up logic gates and build a half adder." },
    #{ name: "maze", title: "Maze", color: "#c49bff",
       blurb: "Collect emblems, find the way out, and make maps of your own." },
    #{ name: "viewer", title: "Model Viewer", color: "#5fd0ff",
       blurb: "Drop a model on the window, then light it, shade it and fly around it." },
];
