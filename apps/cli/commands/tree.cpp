// troupe tree: runs a tree with no world, with stubs for its leaves.
#include "commands/commands.h"
#include "io/console.h"
#include "io/json.h"
#include "io/outputs.h"
#include "io/stubs.h"
#include "picture/tree_picture.h"

#include <troupe/brain/brains.h>
#include <troupe/brain/compile.h>
#include <troupe/brain/setup.h>
#include <troupe/core/text.h>
#include <troupe/scenario/nodes.h>
#include <troupe/script/lua.h>

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <set>

namespace troupe::cli {
namespace {

using namespace brain;

constexpr EntityId the_agent{0, 1};

struct Stub {
    static constexpr bool takes_any_attribute = true;

    std::vector<Status> by_tick{Status::success};
    std::string complaint{}; ///< Why it stands in, if nobody asked for it.

    void prepare(Setup& setup) const {
        // Its keys are bound, so that subtrees and observers find them written.
        for (const Attribute& attribute : setup.other_attributes()) {
            if (attribute.value.starts_with('{') && attribute.value.ends_with('}'))
                setup.bind(keys->emplace_back(), attribute);
        }
        if (!complaint.empty())
            setup.warning(setup.line(), fmt::format("'{}' {}, so it succeeds", setup.type_name(), complaint));
    }
    Status tick(Context& context) const {
        return by_tick[std::min(static_cast<std::size_t>(context.now() - 1), by_tick.size() - 1)];
    }

    std::shared_ptr<std::deque<AnyIn>> keys = std::make_shared<std::deque<AnyIn>>();
};

Registry nodes_with(std::span<const StubResults> stubs) {
    Registry registry = scenario::all_nodes();
    Registry worldless;
    script::add_lua(worldless);
    std::vector<std::string> worldly;
    for (const NodeInfo* info : registry.nodes()) {
        const bool is_leaf = info->kind == NodeKind::action || info->kind == NodeKind::condition;
        if (is_leaf && worldless.find(info->name) == nullptr) worldly.push_back(info->name);
    }
    for (const StubResults& stub : stubs) registry.stub(stub.leaf, Stub{stub.by_tick});
    for (const std::string& name : worldly) registry.stub(name, Stub{.complaint = "needs a world and has no stub"});
    registry.stand_in_for_unknown(Stub{.complaint = "is no known node and has no stub"});
    return registry;
}

void warn_of_idle_stubs(std::span<const StubResults> stubs, const std::string& path, const Tree& tree,
                        Report& warnings) {
    std::set<std::string_view> used;
    for (std::uint32_t node = 0; node < tree.node_count(); ++node) used.insert(tree.node(node).type);
    for (const StubResults& stub : stubs) {
        if (used.contains(stub.leaf)) continue;
        warnings.warning(path, stub.line,
                         fmt::format("the tree has no leaf '{}'{}", stub.leaf,
                                     did_you_mean(stub.leaf, std::vector<std::string_view>{used.begin(), used.end()})));
    }
}

/// What one tick has to tell.
class Transcript final : public Outlet {
public:
    void log(Name message) override { logs.emplace_back(message.text()); }
    void set_state(Name name) override { state = name.text(); }
    void send(EntityId /*to*/, const Message& /*message*/) override {}
    void report(const Fault& fault) override {
        faults.error(fault.file.text(), fault.line, std::string{fault.cause.text()});
    }

    std::vector<std::string_view> logs;
    std::string state;
    Report faults;
};

Result<void> set_key(Brains& brains, std::string_view setting) {
    const std::string_view key = trim(setting.substr(0, setting.find('=')));
    const std::string_view text = trim(setting.substr(setting.find('=') + 1));
    const Key* const declared = brains.tree(the_agent).find_key(key);
    const TypeSet types = declared != nullptr ? declared->types : TypeSet{};
    return brains.set(the_agent, key,
                      text == "self" && types.has(Type::agent) ? Value{the_agent} : parse_value(text, types));
}

std::string tell(Tick tick, Status status, std::vector<std::string_view> running, const Transcript& told,
                 bool as_json) {
    std::ranges::sort(running);
    if (as_json) {
        JsonObject json;
        json.text("status", name_of(status)).texts("running", running);
        if (!told.state.empty()) json.text("state", told.state);
        if (!told.logs.empty()) json.texts("logs", told.logs);
        return json.line();
    }
    std::string line = fmt::format("{:5}  {:8} {}", tick, name_of(status), fmt::join(running, ", "));
    if (!told.state.empty()) line += fmt::format("  [{}]", told.state);
    line = printable(line.substr(0, line.find_last_not_of(' ') + 1)) + "\n";
    for (const std::string_view log : told.logs) line += fmt::format("{:16}log: {}\n", "", printable(log));
    return line;
}

Result<void> run_ticks(const TreeOptions& options, Brains& brains, Transcript& told) {
    Random random{options.seed};
    for (Clock clock{1, options.tick_rate}; clock.now <= options.ticks; ++clock.now) {
        const Status status = brains.tick(0, {.clock = clock, .random = random, .outlet = &told});
        if (auto printed = print(tell(clock.now, status, brains.running_leaves(the_agent), told, options.json));
            !printed)
            return printed;
        told.logs.clear();
        brains.tidy();
        if (told.faults.failed()) return told.faults.finish();
    }
    return {};
}

} // namespace

Result<void> run(const TreeOptions& options) {
    if (auto free = check_outputs({&options.picture, 1}, std::array{options.file, options.stubs}); !free) return free;
    const auto stubs = options.stubs.empty() ? std::vector<StubResults>{} : read_stubs(options.stubs);
    if (!stubs) return stubs.error();
    Report warnings;
    const auto tree = compile_file(options.file, nodes_with(*stubs), &warnings);
    if (!tree) return tree.error();
    warn_of_idle_stubs(*stubs, options.stubs, *tree, warnings);
    print_diagnostics(warnings.diagnostics());

    Brains brains;
    brains.add(the_agent, *tree);
    for (const std::string& setting : options.keys) {
        if (const auto set = set_key(brains, setting); !set) return set.error().at(options.file);
    }
    Transcript told;
    if (auto ran = run_ticks(options, brains, told); !ran) return ran;
    if (options.picture.empty()) return {};
    Outputs outputs;
    const auto is_running = [&](std::uint32_t node) { return brains.is_running(the_agent, node); };
    const std::string subtitle = fmt::format("{}, {}; what runs after {} is marked", file_name(options.file),
                                             counted(tree->node_count(), "node"), counted(options.ticks, "tick"));
    if (auto added = outputs.add(options.picture, draw_tree(options.picture, subtitle, *tree, is_running)); !added)
        return added;
    return outputs.commit(options.json ? "" : fmt::format("Wrote {}\n", options.picture));
}

} // namespace troupe::cli
