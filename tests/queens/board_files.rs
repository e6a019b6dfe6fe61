//! Board files, as people draw and save them.

use turnback::queens::Board;

const PLAIN: &str = ". Q . .\n. . . .\nx . . x\n. . x .\n";

#[test]
fn every_way_of_drawing_gives_the_same_board() {
    let drawings = [
        PLAIN,
        ".Q..\r\n....\r\nx..x\r\n..x.",
        ".q..\r....\rX..X\r..X.\r",
        "\n# my board\n# ----\n4\n  . Q . .  \n\n  . . . .\n// half way\n  x . . x\n  . . x .\n\nQ = queen, x = blocked\n",
        "Puzzle 8x8, no. 3\n====\n-Q--\n----\n#--#\n--#-\n",
        "----\n.Q..\n....\nx..x\n..x.\n----\n",
        "_ Q _ _\n_ _ _ _\nx _ _ x\n_ _ x _",
        "+----+\n|.Q..|\n|....|\n|x..x|\n|..x.|\n+----+",
        "---------\n| - Q - - |\n| - - - - |\n| x - - x |\n| - - x - |\n---------",
        "+---+---+---+---+\n|   | Q |   |   |\n+---+---+---+---+\n|   |   |   |   |\n+---+---+---+---+\n\
         | x |   |   | x |\n+---+---+---+---+\n|   |   | x |   |\n+---+---+---+---+",
        " _______________\n|___|_Q_|___|___|\n|___|___|___|___|\n|_x_|___|___|_x_|\n|___|___|_x_|___|",
        "┌─────────┐\n│ · ♛ · · │\n│ · · · · │\n│ × · · × │\n│ · · × · │\n└─────────┘",
        "  a b c d\n4 . Q . . 4\n3 . . . . 3\n2 x . . x 2\n1 . . x . 1\n  a b c d",
        "    0 1 2 3\n  +--------\n0 | . Q . .\n1 | . . . .\n2 | x . . x\n3 | . . x .",
        "| | a | b | c | d |\n|-|-|-|-|-|\n| 1 | . | Q | . | . |\n| 2 | . | . | . | . |\n| 3 | x | . | . | x |\n| 4 | . | . | x | . |",
        "[ ][Q][ ][ ]\n[ ][ ][ ][ ]\n[x][ ][ ][x]\n[ ][ ][x][ ]",
        "[\".Q..\", \"....\", \"x..x\", \"..x.\"]",
        "[\n  \".Q..\",\n  \"....\",\n  \"x..x\",\n  \"..x.\"\n]",
        "board = [['.', 'Q', '.', '.'], ['.', '.', '.', '.'],\n ['x', '.', '.', 'x'], ['.', '.', 'x', '.']]",
        ".,Q,.,.\n.,.,.,.\nx,.,.,x\n.,.,x,.\n,,,\n",
        ",Q,,\n,,,\nx,,,x\n,,x,\n",
        "\tQ\t\t\n\t\t\t\nx\t\t\tx\n\t\tx\t\n",
        "\tQ\n\nx\t\t\tx\n\t\tx\n",
        ",0,1,2,3\n0,,Q,,\n1,,,,\n2,x,,,x\n3,,,x,\n",
        ",0.0,1.0,2.0,3.0,\n0.0,,Q,,,\n1.0,,,,,\n2.0,x,,,x,\n3.0,,,x,,\n",
        "0,,Q,,\n1,,,,\n2,x,,,x\n3,,,x,\n",
        "A,B,C,D\n,Q,,\n,,,\nx,,,x\n,,x,\n",
        "Board\nrow;A;B;C;D\n1;0;Q;0;0\n2;0;0;0;0\n3;x;0;0;x\n4;0;0;x;0\n",
        ",a,b,c,d\n4,,Q,,\n3,,,,\n2,x,,,x\n1,,,x,\n",
        "\t1\t2\t3\t4\nA\t\tQ\nB\nC\tx\t\t\tx\nD\t\t\tx\n",
        "\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n\"1\",\"\",\"Q\",\"\",\"\"\n\"2\",,,,\n\"3\",x,,,x\n\"4\",,,x,\n",
        "  1 2 3 4\nA . Q . .\nB . . . .\nC x . . x\nD . . x .",
        "Row 1,,Q,,\nRow 2,,,,\nRow 3,x,,,x\nRow 4,,,x,\n",
        "!.Q..!\n!....!\n!x..x!\n!..x.!",
        "0 Q 0 0\n0 0 0 0\nx 0 0 x\n0 0 x 0",
        "```\n.Q..\n....\nx..x\n..x.\n```",
    ];
    for drawing in drawings {
        assert_eq!(
            drawing.parse::<Board>().map(|board| board.to_string()).as_deref(),
            Ok(PLAIN),
            "{drawing}"
        );
    }
    let utf16: Vec<u8> = format!("\u{feff}{PLAIN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [&utf16, format!("\u{feff}{PLAIN}").as_bytes()] {
        assert_eq!(Board::read(bytes).unwrap().to_string(), PLAIN);
    }
}

#[test]
fn a_faulty_drawing_is_refused_with_its_line() {
    let wide = format!("\n{}", ".".repeat(4097));
    let cases = [
        ("....\n...\n....\n....", "line 2: this row has 3 squares, but the board is 4 wide"),
        ("# title\n.....\n....\n....\n....", "line 2: this row has 5 squares"),
        ("....\n....\n....", "line 3: the board is 4 wide, but ends here, with row 3"),
        ("..\n..\n\n..\n..", "line 4: the board is 2 wide, but this is row 3"),
        (". z . .\n....\n....\n....", "line 1: cannot tell what 'z' stands for"),
        ("....\n.*..\n....\n....", "line 2: cannot tell what '*' stands for"),
        ("..\nand then\n..", "line 2: this is no row of the board"),
        ("0 1 0\n0 0 0\n0 0 0", "line 1: cannot tell what '1' stands for"),
        ("1 3 0 2", "there is no board"),
        ("", "there is no board"),
        (&wide, "line 2: a board has at most 4096 squares a side, not 4097"),
    ];
    for (drawing, expected) in cases {
        let error = drawing.parse::<Board>().unwrap_err().to_string();
        assert!(error.starts_with(expected), "{drawing}\n{error}");
    }
    assert!(Board::read(std::io::repeat(0)).unwrap_err().to_string().contains("not text"));
}
