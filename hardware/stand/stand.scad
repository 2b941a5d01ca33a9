// The console of a Mystery Table: a reader pad, four buttons and the figure's plinth.
// Millimetres. Each part is laid out as it prints, and needs no supports.
//
//   openscad -D 'part="shell"' -o shell.stl stand.scad

/* [What to show] */
part = "assembled"; // [assembled, exploded, shell, base, plinth]

/* [Figure] */
// Across the figure's own base.
figure_diameter = 30;
sensor = "reed"; // [reed, lever]
// Length and width of the reed switch, with its legs bent down.
reed = [22, 3.5];
// Length and width of the lever switch's body.
lever = [12.8, 5.8];
led_diameter = 5;

/* [Reader] */
// Length and width of the RC522 board.
board = [60, 40];
// The plastic between the antenna and a piece. Thinner reads better.
pad_thickness = 1.2;

/* [Buttons] */
button_hole = 12;
button_pitch = 32;
// How far a button and its wires reach below the top.
button_depth = 28;

/* [Printing] */
wall = 2.4;
// Added to every hole that a part must fit.
fit = 0.3;
// For 3 mm self-tapping screws.
screw_pilot = 2.5;

/* [Hidden] */
$fn = 48;
margin = 12;
corner = 8;
engraving = 0.4;
// Keeps a cut from sharing a face with what it cuts.
hair = 0.01;
// A card on the pad must clear the plinth, and metal buttons must stay off the antenna.
pad = [70, 70];
button_row = 40;
plinth_height = 14;
recess = 2;
plinth_diameter = max(figure_diameter, reed.x) + 2 * (led_diameter + 5);

size = [
    max(3 * margin + pad.x + plinth_diameter, 3 * button_pitch + button_hole + 3 * margin),
    button_row + max(pad.y, plinth_diameter) + margin,
    button_depth + wall,
];
pad_at = [margin + pad.x / 2, (button_row + size.y - margin) / 2];
plinth_at = [size.x - margin - plinth_diameter / 2, pad_at.y];
// The antenna fills a square at one end of the board. At the other, its plugs run under the plinth.
board_at = pad_at + [(board.x - board.y) / 2, 0];
led_at = [0, -(plinth_diameter - led_diameter) / 2 + 2.5];

assert(sensor == "reed" || sensor == "lever", "sensor is \"reed\" or \"lever\"");
assert(pad_thickness >= engraving + 0.6, "pad_thickness is too thin to print");
assert(pad_thickness <= wall, "pad_thickness is more than wall");
assert(button_pitch >= button_hole + 6, "button_pitch leaves no room for the buttons' nuts");
assert(board.y <= pad.y && board.x - board.y / 2 <= pad.x / 2 + margin, "board is too large");

module rounded(area, radius) {
    offset(radius) square(area - 2 * [radius, radius], center = true);
}

module outline(inset = 0) {
    translate([size.x, size.y] / 2) offset(-inset) rounded([size.x, size.y], corner);
}

module at_screws() {
    for (x = [6, size.x - 6], y = [6, size.y - 6]) translate([x, y]) children();
}

module at_plinth_screws() {
    for (side = [-1, 1]) translate([side * (plinth_diameter / 2 - 5), 0]) children();
}

function button_at(index) = [size.x / 2 + (index - 1.5) * button_pitch, button_row - 15];

module markings() {
    translate(pad_at) {
        difference() {
            rounded(pad, 8);
            offset(-1.2) rounded(pad, 8);
        }
        circle(3);
        for (radius = [9, 15, 21]) intersection() {
            difference() {
                circle(radius + 1);
                circle(radius - 1);
            }
            for (turn = [-45, 135]) rotate(turn) square(30);
        }
    }
    for (index = [0:3]) translate(button_at(index) - [0, button_hole / 2 + 8]) {
        if (index < 2) rotate(index == 0 ? 180 : 0) circle(3.6, $fn = 3);
        else text(index == 2 ? "OK" : "UNDO", 5, "Liberation Sans:style=Bold",
            halign = "center", valign = "center");
    }
}

module board_outline() {
    translate(board_at) square(board + 2 * [fit, fit], center = true);
}

module shell() {
    top = size.z;
    difference() {
        union() {
            difference() {
                linear_extrude(top) outline();
                translate([0, 0, -hair]) linear_extrude(top - wall) outline(wall);
            }
            linear_extrude(top - hair) at_screws() circle(4.6);
            // A fence for the board, open at the end with the pins.
            translate([0, 0, top - wall - 2]) linear_extrude(2.5) difference() {
                offset(1.6) board_outline();
                translate([2, 0]) board_outline();
            }
        }
        translate([0, 0, top - wall - 3]) linear_extrude(wall + 3 - pad_thickness) board_outline();
        translate([0, 0, top - engraving]) linear_extrude(1) markings();
        translate([0, 0, top - wall - 1]) linear_extrude(wall + 2) {
            for (index = [0:3]) translate(button_at(index)) circle(d = button_hole + fit);
            translate(plinth_at) {
                plinth_openings();
                at_plinth_screws() circle(d = screw_pilot + 0.8);
            }
        }
        translate([0, 0, -hair]) linear_extrude(12) at_screws() circle(d = screw_pilot);
        // The wires leave at the back.
        translate([size.x / 2, size.y, 0]) cube([26, 3 * wall, 16], center = true);
    }
}

module base() {
    difference() {
        linear_extrude(wall) outline();
        at_screws() translate([0, 0, -hair]) {
            cylinder(d = screw_pilot + 0.8, h = wall + 1);
            cylinder(d1 = screw_pilot + 4, d2 = screw_pilot + 0.8, h = 1.6);
        }
        // A cable tie through these takes the strain off the wires.
        for (side = [-1, 1]) translate([size.x / 2 + side * 8, size.y - 9, 0])
            cube([2.5, 5, 3 * wall], center = true);
    }
}

module sensor_outline() {
    square((sensor == "reed" ? reed : lever) + 2 * [fit, fit], center = true);
}

module plinth_openings() {
    sensor_outline();
    translate(led_at) circle(d = led_diameter + 1.2);
}

module plinth() {
    floor_at = plinth_height - recess;
    difference() {
        hull() {
            cylinder(d = plinth_diameter, h = plinth_height - 1);
            cylinder(d = plinth_diameter - 2, h = plinth_height);
        }
        translate([0, 0, floor_at]) cylinder(d = figure_diameter + 1 + fit, h = recess + 1);
        translate([0, 0, -hair]) {
            // A reed hides under a thin floor; a lever stands through it.
            linear_extrude(sensor == "reed" ? floor_at - 0.8 : plinth_height) sensor_outline();
            translate(led_at) {
                cylinder(d = led_diameter + fit, h = plinth_height + 1);
                // The LED's rim stops here.
                cylinder(d = led_diameter + 1.2, h = plinth_height - 4);
            }
            at_plinth_screws() cylinder(d = screw_pilot, h = 9);
        }
    }
}

// The bought parts, for the pictures only.
module buttons() {
    colours = ["deepskyblue", "deepskyblue", "limegreen", "tomato"];
    for (index = [0:3]) translate(button_at(index)) {
        color("dimgray") cylinder(d = button_hole + 5, h = 2);
        color("dimgray") translate([0, 0, -16]) cylinder(d = button_hole, h = 16);
        color(colours[index]) cylinder(d = button_hole, h = 5);
    }
}

module led() {
    color("gold") translate(led_at) hull() for (z = [-3, 1]) translate([0, 0, plinth_height + z])
        sphere(d = led_diameter);
}

module assembly(gap) translate(-size / 2) {
    color("mediumturquoise") render() shell();
    // As if filled with paint.
    color("white") translate([0, 0, size.z - engraving]) linear_extrude(engraving) markings();
    color("slategray") translate([0, 0, -wall - 1.8 * gap]) render() base();
    color("royalblue") translate([0, 0, size.z - pad_thickness - 1.8 - 0.9 * gap])
        linear_extrude(1.6) offset(-fit) board_outline();
    translate([0, 0, size.z]) {
        buttons();
        translate([plinth_at.x, plinth_at.y, gap / 2]) {
            color("darkorange") render() plinth();
            led();
        }
    }
}

if (part == "shell") translate([0, size.y, size.z]) rotate([180, 0, 0]) shell();
else if (part == "base") base();
else if (part == "plinth") plinth();
else if (part == "assembled") assembly(0);
else if (part == "exploded") assembly(45);
else assert(false, "part is assembled, exploded, shell, base or plinth");
