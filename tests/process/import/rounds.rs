//! Importing onto a tournament that is under way.

use super::*;

const SLIPS: &str = "Player 1,Score 1,Player 2,Score 2\n";

fn paired() -> Device {
    let device = organizer();
    device.write("players", "Ana\nBen\nCy\nDee\n");
    device.ok("roster add --file players");
    device.ok("record pair --table Ana Ben --table Cy Dee");
    device
}

#[test]
fn results_go_onto_the_current_tables_in_either_order() {
    let device = paired();
    device.ok("record result 1 100 0");
    device.write("in", format!("{SLIPS}dee,220,CY,0\nBen,0,Ana,100\n"));
    let round = &device.json("import in")["rounds"][0];
    assert_eq!([&round["results"], &round["known"]], [1, 1]);
    assert_eq!(standings(&device), ["Dee 9 220", "Ana 7 100", "Ben 4 0", "Cy 2 0"]);
}

#[test]
fn a_differing_result_or_table_stops_the_whole_import() {
    let device = paired();
    device.ok("record result 1 100 0");
    let error = refused(&device, format!("{SLIPS}Cy,9,Dee,0\nAna,110,Ben,0\n"), "");
    has(&error, "rule amend round:1/table:1");
    has(&refused(&device, format!("{SLIPS}Cy,9,De,0\n"), ""), "table 2: Cy against Dee");
}

#[test]
fn a_file_may_grow_through_the_day() {
    let device = imported(format!("{BY_GAME}1,Ana,,Ben,\n"));
    device.write("in", sample("by-game.csv"));
    device.ok("import in");
    assert_eq!(standings(&device), STANDINGS);
}

#[test]
fn the_next_elimination_round_shows_who_won_a_tie() {
    let cut = "Final,Ben,10,Padmé,90\nTop 4,Eli,0,Ben,0\nTop 4,Padmé,200,Cy,20\n";
    let device = imported(sample("by-game.csv") + cut);
    assert_eq!(standings(&device)[..2], ["Padmé 20 440", "Ben 18 199"]);
    assert_eq!(findings(&device), [""; 0]);
    assert_eq!(device.json("import in")["events"], 0);
}

#[test]
fn a_rematch_in_the_cut_is_no_finding() {
    let json = r#"{"rounds": [
        {"round-type": "swiss", "round-number": 1, "matches": [
            {"player1": "A", "player1points": 60, "player2": "B", "player2points": 0}]},
        {"round-type": "elimination", "round-number": 2, "matches": [
            {"player1": "A", "player1points": 0, "player2": "B", "player2points": 9}]}]}"#;
    let table = format!("Phase,{BY_GAME}Swiss,1,A,60,B,0\nElimination,1,A,0,B,9\n");
    for file in [format!("```json\n{json}\n```\n"), table] {
        let device = imported(file);
        assert_eq!(standings(&device), ["B 4 0", "A 7 60"]);
        assert_eq!(findings(&device), [""; 0]);
    }
}

#[test]
fn a_dry_run_counts_findings_and_records_nothing() {
    let device = organizer();
    let before = device.digest();
    device.write("in", sample("misscored.csv"));
    assert_eq!(device.json("import in --dry-run")["open_findings"], 1);
    assert_eq!(device.digest(), before);
}

#[test]
fn only_a_tournament_takes_results() {
    let device = Device::new("war");
    device.ok("init war --rules conquest");
    has(&refused(&device, sample("t4.txt"), ""), "--rules tournament");
}
