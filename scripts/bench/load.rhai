// The model that the second argument names. It prints how many triangles that has.

import "common";

view(vec3(0, 12, 18), vec3(0, 0, 0));
let model = load_model(args()[1]);
spawn(model, #{ color: rgb(0.8, 0.8, 0.8), lighting: "lambert" });
print(model.triangles);
