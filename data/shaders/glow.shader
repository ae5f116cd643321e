// The glow around a body, on the far side of a cube `width` times its size. So the body itself, and
// any nearer one, hides it. `eye` and `toStar` are in the body's axes, where its faces are at 1.
(
    name: "Glow",
    resources: [
        (
            name: "properties",
            kind: PropertyGroup([
                (name: "colour", kind: Vector3(value: (0.35, 0.67, 1.0))),
                (name: "strength", kind: Float(value: 1.0)),
                (name: "width", kind: Float(value: 2.0)),
                (name: "eye", kind: Vector3(value: (0.0, 2.0, 6.0))),
                (name: "toStar", kind: Vector3(value: (0.0, 0.0, 0.0))),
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
                cull_face: Some(Front),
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
                out vec3 ray;

                void main() {
                    ray = corner * 2.0 * properties.width - properties.eye;
                    gl_Position = fyrox_instanceData.worldViewProjection * vec4(corner, 1.0);
                    if (properties.strength <= 0.0) gl_Position = vec4(0.0);
                }
            "#,
            fragment_shader: r#"
                in vec3 ray;
                out vec4 FragColor;

                float largest(vec3 parts) {
                    return max(parts.x, max(parts.y, parts.z));
                }

                void main() {
                    // The smallest cube and the smallest sphere about the body that the ray touches.
                    vec3 along = normalize(ray), eye = properties.eye;
                    vec3 span = abs(along.yzx) + abs(along.zxy) + 1e-6;
                    float start = largest(abs(eye));
                    bool leaving = dot(step(start, abs(eye)) * eye, along) > 0.0;
                    float cube = leaving ? start : largest(abs(cross(eye, along)) / span);
                    vec3 nearest = eye + along * max(-dot(eye, along), 0.0);
                    // Square at the surface and round at the rim, which lies inside this mesh.
                    float height = mix(cube, max(cube, length(nearest)), 0.8 * smoothstep(1.0, properties.width, cube * 1.2));
                    float thin = clamp((properties.width - height) / (properties.width - 1.0), 0.0, 1.0);
                    float glow = thin * thin * thin;
                    glow *= 0.25 + 0.75 * glow;
                    // A star has no dark side: its `toStar` is zero.
                    float lit = 1.0 - 0.8 * dot(properties.toStar, properties.toStar) * smoothstep(-0.5, 0.7, -dot(normalize(nearest), properties.toStar));
                    vec3 colour = S_SRGBToLinear(vec4(properties.colour, 1.0)).rgb;
                    // From close by, a corona reddens as it thins, where a dim yellow would look brown.
                    float reddening = properties.toStar == vec3(0.0) ? smoothstep(-16.0, -6.0, -length(eye)) : 0.0;
                    colour *= mix(vec3(1.0), mix(vec3(0.8, 0.1, 0.06), vec3(1.0, 0.45, 0.25), glow * glow), reddening);
                    FragColor = vec4(colour * glow * lit * properties.strength * 0.9, 1.0);
                }
            "#,
        ),
    ],
)
