// A gradient and stars around the camera, behind everything else. It adds to a black background, as
// the glows do, so the order in which they are drawn has no effect. Colours are sRGB.
(
    name: "Sky",
    resources: [
        (
            name: "properties",
            kind: PropertyGroup([
                (name: "top", kind: Vector3(value: (0.18, 0.41, 0.82))),
                (name: "bottom", kind: Vector3(value: (0.63, 0.8, 0.94))),
                (name: "up", kind: Vector3(value: (0.0, 1.0, 0.0))),
                (name: "stars", kind: Float(value: 0.0)),
                (name: "course", kind: Vector3(value: (0.0, 0.0, 1.0))),
                (name: "streaks", kind: Float(value: 0.0)),
                (name: "time", kind: Float(value: 0.0)),
                (name: "toGalaxy", kind: Matrix4(value: (1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0))),
            ]),
            binding: 2,
        ),
        (name: "fyrox_instanceData", kind: PropertyGroup([]), binding: 0),
        (name: "fyrox_cameraData", kind: PropertyGroup([]), binding: 1),
    ],
    disabled_passes: ["GBuffer", "DirectionalShadow", "PointShadow", "SpotShadow"],
    passes: [
        (
            name: "Forward",
            draw_parameters: DrawParameters(
                cull_face: None,
                color_write: ColorMask(red: true, green: true, blue: true, alpha: true),
                depth_write: false,
                depth_test: Some(Less),
                blend: Some(BlendParameters(
                    func: BlendFunc(sfactor: One, dfactor: One, alpha_sfactor: One, alpha_dfactor: One),
                    equation: BlendEquation(rgb: Add, alpha: Add),
                )),
                stencil_test: None,
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0),
                scissor_box: None,
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 corner;
                out vec3 direction;
                out vec3 inGalaxy;

                void main() {
                    direction = corner;
                    inGalaxy = mat3(properties.toGalaxy) * corner;
                    gl_Position = fyrox_cameraData.viewProjectionMatrix * vec4(corner, 0.0);
                    gl_Position.z = gl_Position.w * 0.999999;
                }
            "#,
            fragment_shader: r#"
                in vec3 direction;
                in vec3 inGalaxy;
                out vec4 FragColor;

                vec3 dice(ivec3 cell) {
                    uint bits = uint(cell.x) * 73244475u + uint(cell.y) * 1911520717u + uint(cell.z) * 668265263u;
                    bits = (bits ^ bits >> 15) * 2246822519u;
                    bits = (bits ^ bits >> 13) * 3266489917u;
                    return vec3(uvec3(bits >> 2, bits >> 12, bits >> 22) & 1023u) / 1023.0;
                }

                // One star at most in each cell of a grid on a cube. They crowd along the galaxy's plane.
                vec3 starlight(vec3 ray) {
                    vec3 size = abs(ray);
                    vec3 onCube = ray / max(size.x, max(size.y, size.z)) * 44.999;
                    vec3 roll = dice(ivec3(floor(onCube)));
                    vec3 offset = (fract(onCube) - 0.25 - 0.5 * roll) * step(abs(onCube), vec3(44.99));
                    float plane = ray.y + 0.35 * ray.x;
                    float band = 1.0 / (1.0 + 30.0 * plane * plane);
                    float rank = fract(roll.x * 37.0 + roll.y * 91.0) / (0.1 + 0.4 * band);
                    float shown = rank < 1.0 ? 0.04 + 0.8 * rank * rank * rank * rank : 0.0;
                    vec3 tint = mix(vec3(0.65, 0.78, 1.0), vec3(1.0, 0.85, 0.65), roll.z);
                    return tint * shown * smoothstep(-0.17, -0.05, -length(offset)) + vec3(0.005, 0.0045, 0.013) * (0.25 + band);
                }

                // Dust that rushes past, in lanes that fan out from the course. Speed lengthens it.
                vec3 streaks(vec3 ray) {
                    vec3 aside = normalize(cross(properties.course, vec3(0.36, 0.8, 0.48)));
                    vec2 around = vec2(dot(ray, aside), dot(ray, cross(properties.course, aside)));
                    float lane = atan(around.y, around.x) * 120.0 / 3.14159265;
                    vec3 roll = dice(ivec3(floor(lane), 7, 3));
                    float depth = dot(ray, properties.course) / max(length(around), 0.01);
                    float along = fract(depth * (0.12 + 0.15 * roll.x) + properties.time * (1.0 + roll.y) + roll.z);
                    float tail = max(1.0 - along / (0.03 + 0.25 * properties.streaks), 0.0);
                    float thin = max(1.0 - abs(fract(lane) - 0.5) * 10.0 * length(around), 0.0);
                    float shown = smoothstep(0.08, 0.4, length(around)) * step(roll.x, 0.25 + 0.5 * properties.streaks);
                    return vec3(0.45, 0.65, 1.0) * tail * tail * thin * shown * min(4.0 * properties.streaks, 1.0);
                }

                void main() {
                    float height = clamp((dot(normalize(direction), properties.up) + 0.15) / 0.85, 0.0, 1.0);
                    vec3 sky = mix(properties.bottom, properties.top, height * (2.0 - height));
                    vec3 colour = S_SRGBToLinear(vec4(sky, 1.0)).rgb;
                    if (properties.stars > 0.0) colour += properties.stars * starlight(normalize(inGalaxy));
                    if (properties.streaks > 0.0) colour += properties.stars * streaks(normalize(direction));
                    // The frame has ten bits of linear colour, which would show as bands in the dark.
                    colour += (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5) / 1023.0;
                    FragColor = vec4(colour, 1.0);
                }
            "#,
        ),
    ],
)
