// What a full-screen effect can use, besides `time` and `screen_size`.

uniform sampler2D scene;
