use kumiki_level::Path;

const CORNERS: [[f32; 2]; 3] = [[10.0, 10.0], [40.0, 10.0], [40.0, 50.0]];

#[test]
fn a_polyline_stops_at_both_ends() {
    let path = Path::polyline(CORNERS);
    assert_eq!((path.length(), path.is_closed()), (70.0, false));
    let points = [-5.0, 0.0, 30.0, 40.0, 70.0, f32::INFINITY].map(|d| path.point_at(d));
    assert_eq!(
        points,
        [
            CORNERS[0],
            CORNERS[0],
            CORNERS[1],
            [40.0, 20.0],
            CORNERS[2],
            CORNERS[2]
        ]
    );
}

#[test]
fn a_polygon_loops_in_both_directions() {
    let path = Path::polygon(CORNERS);
    assert_eq!((path.length(), path.points()), (120.0, &CORNERS[..]));
    let points = [95.0, 120.0, 1205.0, -25.0, -1e-30].map(|d| path.point_at(d));
    assert_eq!(
        points,
        [
            [25.0, 30.0],
            CORNERS[0],
            [15.0, 10.0],
            [25.0, 30.0],
            CORNERS[0]
        ]
    );
}

#[test]
fn a_path_of_no_length_stays_on_its_point() {
    for count in 0..4 {
        let points = vec![[3.0, 4.0]; count];
        for path in [
            Path::polyline(points.clone()),
            Path::polygon(points.clone()),
        ] {
            for distance in [0.0, 1.0, -1.0, f32::NAN, f32::INFINITY] {
                assert_eq!(
                    path.point_at(distance),
                    points.first().copied().unwrap_or_default()
                );
            }
        }
    }
}

#[test]
fn repeated_points_are_passed_over() {
    let path = Path::polyline([[0.0, 0.0], [0.0, 0.0], [2.0, 0.0], [2.0, 0.0], [2.0, 2.0]]);
    assert_eq!(
        [1.0, 2.0, 3.0].map(|d| path.point_at(d)),
        [[1.0, 0.0], [2.0, 0.0], [2.0, 1.0]]
    );
}
