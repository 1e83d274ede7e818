// Every command's options, and the checks between them.
#include "arguments.h"

#include "command.h"
#include "completion.h"

#include <troupe/core/validate.h>

#include <array>
#include <utility>

namespace troupe::cli {
namespace {

constexpr const char* map_help =
    "A .nav file, a Detour .bin, a Polyanya .mesh, a Moving AI .map, or a level to bake first";

void check_map(const scenario::MapDef& map) {
    if (const auto valid = validate(map); !valid) throw CLI::ValidationError{valid.error().cause()};
}

/// A file named `.fly` implies --flight. An option that would then do nothing is refused.
void check_flight_options(const Command& command, FlightOptions& flight, const scenario::MapDef& map,
                          std::string_view file = {}) {
    flight.wanted = flight.wanted || extension_of(file) == ".fly";
    if (!flight.wanted) {
        if (flight.ceiling) throw CLI::ValidationError{"--ceiling needs --flight"};
        return;
    }
    constexpr std::array usable{"flight", "ceiling", "radius",  "cell",    "up",   "scale", "output",
                                "from",   "to",      "queries", "picture", "json", "set",   "threads"};
    for (const CLI::Option* option : command->get_options()) {
        for (const std::string& name : option->get_lnames()) {
            if (!option->empty() && std::ranges::find(usable, name) == usable.end())
                throw CLI::ValidationError{fmt::format("--{} is for walking, and does not go with --flight", name)};
        }
    }
    if (const auto valid = validate(flight.def(map)); !valid) throw CLI::ValidationError{valid.error().cause()};
}

CommandOutline outline_of(const CLI::App& command) {
    CommandOutline outline{command.get_name(), command.get_description()};
    for (const CLI::Option* option : command.get_options()) {
        const std::string kind = option->get_expected_max() > 0 ? option->get_type_name() : "";
        for (const std::string& name : option->get_snames())
            outline.options.push_back({"-" + name, option->get_description(), kind});
        for (const std::string& name : option->get_lnames())
            outline.options.push_back({"--" + name, option->get_description(), kind});
        if (option->get_name() == "SCENARIO" || (option->get_name() == "FILE" && outline.name == "edit")) {
            for (const std::string_view game : games::names()) outline.words.emplace_back(game);
        }
    }
    return outline;
}

/// The options of every command, and the request that the chosen one makes of them.
class Parser {
public:
    Parser() {
        program_.name("troupe");
        program_.set_version_flag("--version", "troupe " TROUPE_VERSION, "Print the version");
        program_.set_help_flag("-h,--help", "Print this help");
        program_.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
        program_.require_subcommand(0, 1);
        program_.get_formatter()->label("REQUIRED", "");
        program_.get_formatter()->label("SUBCOMMAND", "COMMAND");
        program_.group("Commands");
        add_new();
        add_play();
        add_edit();
        add_sim();
        add_view();
        add_bake();
        add_path();
        add_export();
        add_query();
        add_tree();
        add_plan();
        add_nodes();
        add_check();
        add_batch();
        add_report();
        add_completion();
        program_.footer(
            "To begin:\n  troupe play\n  troupe new demo\n  troupe sim demo/scenario.toml --picture demo/run.png\n\n"
            "'troupe COMMAND --help' explains a command.");
    }

    Request parse(int count, const char* const* arguments) {
        try {
            program_.parse(count, arguments);
            return request_ ? *request_ : BadUsage{program_.help()};
        } catch (const CLI::CallForVersion& version) {
            return Reply{fmt::format("{}\n", version.what())};
        } catch (const CLI::Success&) {
            return Reply{program_.help()};
        } catch (const CLI::ParseError& problem) {
            const auto chosen = program_.get_subcommands();
            return BadUsage{fmt::format("error: {}\nSee 'troupe {}--help'.\n", explain(problem),
                                        chosen.empty() ? "" : chosen.front()->get_name() + " ")};
        }
    }

private:
    /// A misspelt word comes first, since it is also why something else is missing.
    std::string explain(const CLI::ParseError& problem) {
        const std::vector<std::string> extras = program_.remaining(true);
        if (extras.empty()) return problem.what();
        const auto chosen = program_.get_subcommands();
        std::vector<std::string> known;
        for (const CLI::App* command : program_.get_subcommands({})) {
            if (chosen.empty()) known.push_back(command->get_name());
        }
        for (const CLI::Option* option : (chosen.empty() ? program_ : *chosen.front()).get_options()) {
            for (const std::string& name : option->get_lnames()) known.push_back("--" + name);
        }
        const std::string word = extras.front().substr(0, extras.front().find('='));
        const std::string_view plain_word = chosen.empty() ? "unknown command" : "unexpected argument";
        return fmt::format("{} '{}'{}", word.starts_with('-') ? "unknown option" : plain_word, word,
                           did_you_mean(word, std::vector<std::string_view>{known.begin(), known.end()}));
    }

    void add_bake() {
        const Command command{program_, "bake", "Bake a level into a navmesh",
                              "  troupe bake castle.glb -o castle.nav --picture castle.png\n"
                              "  troupe bake mine.fbx -o mine.nav --scale 0.01 --up z --radius 0.4\n"
                              "  troupe bake castle.glb -o castle.nav --drop 3 --jump 2 --cover\n"
                              "  troupe bake castle.glb -o castle.nav --area road=0.5 --area-material 'road=cobble*'\n"
                              "  troupe bake castle.glb --flight -o castle.fly --radius 0.5\n"
                              "  troupe bake castle.glb --why 4,0,9"};
        command.text("LEVEL", "", bake_.level, "An OBJ, glTF, GLB, FBX or other model file")->required();
        command.text("-o,--output", "FILE", bake_.output, "The .nav or .fly file to write");
        CLI::Option* split = command.text("--split", "DIR", bake_.split,
                                          "Write the navmesh for streaming: navmesh.nav and .tiles files");
        command.whole("--block", bake_.block, {1, 1024}, "Tiles along the side of each .tiles file [4]")->needs(split);
        command.point("--why", bake_.why, "Say why a spot is walkable or not");
        command.picture(bake_.picture, "Draw the navmesh");
        command.common(bake_);
        bake_.map.fields(command);
        command.flight(bake_.flight);
        command->callback([this, command] {
            check_flight_options(command, bake_.flight, bake_.map, bake_.output);
            if (bake_.flight.wanted && extension_of(bake_.output) == ".nav")
                throw CLI::ValidationError{"a flight volume is not a .nav file; name it .fly"};
            if (bake_.output.empty() && bake_.split.empty() && !bake_.why)
                throw CLI::ValidationError{"--output is required, unless --split or --why is given"};
            check_map(bake_.map);
            request_ = bake_;
        });
    }

    void add_path() {
        const Command command{
            program_, "path", "Find paths on a navmesh, a grid or a level",
            "  troupe path castle.nav --from 4,0,9 --to -30,0,12 --picture path.png\n"
            "  troupe path castle.nav --from 4,0,9 --to -30,0,12 --profile cart:drop=closed,road=0.2\n"
            "  troupe path castle.glb --queries routes.csv --json\n"
            "  troupe path arena.mesh --queries arena.mesh.scen --shortest"};
        command.text("MAP", "", path_.map_file, fmt::format("{}; or a .fly file", map_help))->required();
        const CLI::Option* from = command.point("--from", path_.from, "Where the path starts");
        const CLI::Option* to = command.point("--to", path_.to, "Where it ends");
        command.text("--queries", "FILE", path_.queries,
                     "A CSV file with the columns from_x ... to_z, or a .scen file");
        command->add_flag("--shortest", path_.search.shortest, "Find the exactly shortest paths, which takes longer");
        command.whole("--budget", path_.search.budget, {1U, unlimited_work}, "The work after which a search gives up");
        command->add_option("--tiles", path_.tiles, "The .tiles files to load into a navmesh that was split")
            ->type_name("FILE")
            ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
        command.picture(path_.picture, "Draw the paths");
        command.common(path_);
        path_.map.fields(command);
        command->get_option("--profile")
            ->description("The profile to search for: one of the map's, or a new one with its costs")
            ->type_name("NAME[:AREA=COST|closed,...]")
            ->group("Options");
        command.flight(path_.flight);
        command->callback([this, command, from, to] {
            check_flight_options(command, path_.flight, path_.map, path_.map_file);
            const bool by_points = path_.queries.empty();
            if (from->empty() == by_points || to->empty() == by_points) {
                throw CLI::ValidationError{"give either --from and --to, or --queries"};
            }
            check_map(path_.map);
            if (auto given = std::exchange(path_.map.bake.profiles, {}); !given.empty()) path_.profile = given.back();
            // Its costs are given later, so that they work on a mesh that is baked already.
            if (const ProfileDef& own = path_.profile; own.radius || own.height)
                path_.map.bake.profiles = {{.name = own.name, .radius = own.radius, .height = own.height}};
            request_ = path_;
        });
    }

    void add_export() {
        const Command command{program_, "export", "Write a navmesh as a model, or as a .nav file",
                              "  troupe export castle.nav -o navmesh.glb\n"
                              "  troupe export all_tiles_navmesh.bin -o castle.nav"};
        command.text("MAP", "", export_.map_file, map_help)->required();
        const auto take_output = [this](const std::string& path) {
            export_.output = path;
            const auto formats = enum_names(exchange::ModelFormat{});
            for (std::size_t i = 0; i < formats.size(); ++i) {
                if (extension_of(path) == fmt::format(".{}", formats[i]))
                    export_.format = static_cast<exchange::ModelFormat>(i);
            }
            if (!export_.format && extension_of(path) != ".nav")
                refuse("--output", "a .gltf, .glb, .obj or .nav file", path);
        };
        command.value("-o,--output", "FILE", "The .gltf, .glb, .obj or .nav file to write", take_output)->required();
        command->add_flag("--solids", export_.solids, "Write the level itself, and not its navmesh");
        command.common(export_);
        export_.map.fields(command);
        command->callback([this] {
            check_map(export_.map);
            if (export_.solids && !export_.format)
                refuse("--output", "a .gltf, .glb or .obj file with --solids", export_.output);
            request_ = export_;
        });
    }

    void add_sim() {
        const Command command{program_, "sim", "Run a scenario as fast as possible, with no window",
                              "  troupe sim demo/scenario.toml --seconds 90 --picture run.png --events run.jsonl\n"
                              "  troupe sim arena --seconds 300 --set team_size=3\n"
                              "  troupe sim demo/scenario.toml --set agents.intruder.speed=2 --describe intruder"};
        command.match(sim_);
        command.seconds(sim_.seconds, "Simulated seconds to run, unless the game ends first [60]");
        command.text("--events", "FILE", sim_.events, "Write every event, as JSON lines");
        command.text("--tracks", "FILE", sim_.tracks, "Write every agent's position at every tick, as CSV");
        command.picture(sim_.picture, "Draw the run");
        command.text("--save", "FILE", sim_.save, "Write the final state");
        command.recorded(sim_);

        command.text("--describe", "NAME", sim_.describe,
                     "Print all the state of an agent, smart object, prop, trigger or flow graph at the end");
        command->add_flag("--watch", sim_.watch,
                          "Run in real time, and reload behaviours and flow graphs as they are edited");
        command.common(sim_);
        command->callback([this] { request_ = sim_; });
    }

    void add_play() {
        const Command command{program_, "play", "Play a game, or walk about in a scenario and inspect it, in a browser",
                              "  troupe play\n  troupe play arena --set team_size=3 --record fight.trec\n"
                              "  troupe play village --set story=tavern\n"
                              "  troupe play demo/scenario.toml --visitor hostile"};
        command.match(play_, false);
        command.choice("--visitor", play_.visitor, "Whom you play in a scenario that is no game");
        command.recorded(play_);
        command.serving(play_.serving);
        command.common(play_);
        command->callback([this] {
            const bool is_set_up =
                play_.seed || !play_.overrides.empty() || !play_.load.empty() || play_.visitor != Visitor::none;
            if (play_.scenario.empty() && is_set_up)
                throw CLI::ValidationError{"--seed, --set, --load and --visitor need a SCENARIO"};
            request_ = play_;
        });
    }

    void add_edit() {
        const Command command{program_, "edit",
                              "Edit behaviours, queries and the bake in a browser, beside a running world",
                              "  troupe edit demo\n  troupe edit demo/guard.xml\n  troupe edit new_tree.xml"};
        command.text("FILE", "", edit_.file, "A scenario or a game; or a behaviour, a flow graph or a file of queries")
            ->required();
        command.text("--scenario", "FILE", edit_.scenario,
                     "The scenario to run beside FILE [the scenario.toml in its folder]");
        command.overrides(edit_.overrides);
        command.serving(edit_.serving);
        command.common(edit_);
        command->callback([this] { request_ = edit_; });
    }

    void add_view() {
        const Command command{program_, "view", "Inspect a recording in a browser",
                              "  troupe sim flag --seconds 120 --record match.trec\n  troupe view match.trec"};
        command.text("RECORDING", "", view_.file, "A file from --record, or from a game's own Recorder")->required();
        command.serving(view_.serving);
        command.common(view_);
        command->callback([this] { request_ = view_; });
    }

    void add_query() {
        const Command command{program_, "query",
                              "Run a spatial query as an agent would, and explain each point's score",
                              "  troupe query arena patrol --agent red-1 --picture patrol.png\n"
                              "  troupe query arena retreat --load fight.save --agent blue-1 --rows 5"};
        command.match(query_);
        command.text("QUERY", "", query_.query, "The name of one of its queries")->required();
        command.text("--agent", "NAME", query_.agent, "Who asks [the first agent]");
        command.seconds(query_.seconds, "Simulated seconds to run first [0]");
        command.whole("--rows", query_.rows, {0, 1'000'000}, "Points to print, the best first [20]");
        command.picture(query_.picture, "Draw the points");
        command.common(query_);
        command->callback([this] { request_ = query_; });
    }

    void add_tree() {
        const Command command{program_, "tree", "Run a behaviour with no world, or draw it",
                              "  troupe tree guard.xml --ticks 5 --stubs stubs.json --set alarmed=true\n"
                              "  troupe tree guard.xml --picture guard.png"};
        command.text("FILE", "", tree_.file, "A behaviour, in either dialect")->required();
        command.whole("--ticks", tree_.ticks, {0, 1'000'000'000}, "Ticks to run [10]");
        command.text("--stubs", "FILE", tree_.stubs,
                     R"(Each leaf's result by tick, such as {"Aim": ["running", "success"]})");
        command.overrides(tree_.keys, "Write a blackboard key before the first tick");
        command.whole("--tick-rate", tree_.tick_rate, {1, 1000}, "Ticks a simulated second [30]");
        command.whole("--seed", tree_.seed, {0U, ~0U}, "Seed of all randomness [1]");
        command.picture(tree_.picture, "Draw the tree");
        command.common(tree_);
        command->callback([this] { request_ = tree_; });
    }

    void add_plan() {
        const Command command{program_, "plan", "Print the cheapest plan that reaches a goal",
                              "  troupe plan heist.toml"};
        command.text("FILE", "", plan_.file, "A TOML file with [start], [goal] and [[actions]]")->required();
        command.common(plan_);
        command->callback([this] { request_ = plan_; });
    }

    void add_nodes() {
        const Command command{program_, "nodes", "List every node with its ports, as Markdown or for Groot",
                              "  troupe nodes\n  troupe nodes --groot my_nodes.lua -o model.xml"};
        command->add_option("SCRIPT", nodes_.scripts, "Lua files whose nodes to list too")
            ->type_name("")
            ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
        command->add_flag("--groot", nodes_.groot, "Write a TreeNodesModel");
        command.text("-o,--output", "FILE", nodes_.output, "The file to write [standard output]");
        command->callback([this] { request_ = nodes_; });
    }

    void add_check() {
        const Command command{program_, "check", "Find the mistakes in files, and in all that they refer to",
                              "  troupe check demo/scenario.toml\n  troupe check trees/*.xml castle.nav"};
        command->add_option("FILE", check_.files, "Any files that Troupe reads")
            ->type_name("")
            ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
            ->required();
        command.overrides(check_.overrides);
        command.common(check_);
        check_.map.fields(command);
        command.flight(check_.flight);
        command->callback([this, command] {
            check_flight_options(command, check_.flight, check_.map);
            check_map(check_.map);
            request_ = check_;
        });
    }

    void add_new() {
        const Command command{program_, "new", "Start a scenario: guards and an intruder that run at once",
                              "  troupe new demo\n  troupe new castle --level castle.glb --scale 0.01"};
        command.text("DIR", "", new_.folder, "The folder to write to; no file in it is overwritten")->required();
        command.text("--level", "FILE", new_.level, "A level or a navmesh [a built-in yard]");
        command.common(new_);
        new_.map.fields(command);
        command->callback([this] {
            check_map(new_.map);
            request_ = new_;
        });
    }

    void add_batch() {
        const Command command{program_, "batch", "Run a scenario many times, and write a row for each run",
                              "  troupe batch flag --runs 200 --seconds 600 --set player=none -o flag.csv\n"
                              "  troupe batch arena --runs 50 --vary team_size=1,2,3 --shard 1/4 -o part-1.csv"};
        command.match(batch_);
        command->remove_option(command->get_option("--load"));
        command->get_option("--seed")->description("The first run's seed; each run adds 1 [the scenario's]");
        command.whole("--runs", batch_.runs, {1, max_runs}, "Runs of each combination")->required();
        command.seconds(batch_.seconds, "Simulated seconds a run, unless the game ends first [60]");
        const auto vary = [this](const std::string& text) {
            if (const auto added = batch_.sweep.add(text); !added) throw CLI::ValidationError{added.error().cause()};
        };
        command.value("--vary", "KEY=A,B", "Try each value of a key; can be repeated", vary)->trigger_on_parse();
        command.value("--shard", "I/N", "Run only the Ith of N parts", [this](const std::string& text) {
            const auto shard = parse_shard(text);
            if (!shard) refuse("--shard", "I/N with I from 1 to N, such as 2/8", text);
            batch_.shard = *shard;
        });
        command.text("-o,--output", "FILE", batch_.output, "The CSV file to write, or to go on with")->required();
        command.common(batch_);
        command->callback([this] { request_ = batch_; });
    }

    void add_report() {
        const Command command{program_, "report", "Merge a batch's files into win rates, means and plots",
                              "  troupe report flag.csv\n  troupe report part-*.csv -o report.html"};
        command->add_option("CSV", report_.files, "The files of one batch")
            ->type_name("")
            ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
            ->required();
        command.text("-o,--output", "FILE", report_.output, "The .html page, or the merged .csv file, to write");
        command.common(report_);
        command->callback([this] { request_ = report_; });
    }

    void add_completion() {
        const Command command{program_, "completion", "Print the script that completes these commands in a shell",
                              "  source <(troupe completion bash)"};
        command.choice("SHELL", shell_, "The shell");
        command->callback([this] {
            std::vector<CommandOutline> outlines;
            for (const CLI::App* each : program_.get_subcommands({})) outlines.push_back(outline_of(*each));
            for (const std::string_view shell : enum_names(shell_)) outlines.back().words.emplace_back(shell);
            request_ = Reply{completion_script(shell_, outlines)};
        });
    }

    CLI::App program_{"Troupe: navigation, crowds, senses and brains for any game."};
    BakeOptions bake_;
    PathOptions path_;
    ExportOptions export_;
    SimOptions sim_;
    PlayOptions play_;
    EditOptions edit_;
    ViewOptions view_;
    QueryOptions query_;
    TreeOptions tree_;
    PlanOptions plan_;
    NodesOptions nodes_;
    CheckOptions check_;
    NewOptions new_;
    BatchOptions batch_;
    ReportOptions report_;
    Shell shell_ = Shell::bash;
    std::optional<Request> request_;
};

} // namespace

Request parse_arguments(int count, const char* const* arguments) { return Parser{}.parse(count, arguments); }

} // namespace troupe::cli
