#include "workbench/workbench.h"

#include "commands/loading.h"
#include "workbench/palette.h"
#include "workbench/trials.h"

#include <troupe/brain/reference.h>
#include <troupe/core/text.h>

#include <fmt/core.h>

#include <chrono>

namespace troupe::cli {
namespace {

constexpr std::size_t max_named_agents = 2000;

Result<Vec3> point_in(const std::string& word) {
    const std::optional<Vec3> point = parse_point(word);
    if (!point) return Error{"'" + word + "' is not a point"};
    return *point;
}

} // namespace

std::string Workbench::answer(const inspect::Question& question) {
    struct Topic {
        std::string_view name;
        Result<JsonObject> (Workbench::*answer)(Words);
        std::size_t fewest_words = 0;
        bool needs_world = false;
    };
    static constexpr std::array topics{
        Topic{"files", &Workbench::files},        Topic{"read", &Workbench::open, 1},
        Topic{"check", &Workbench::check, 2},     Topic{"save", &Workbench::keep, 3},
        Topic{"palette", &Workbench::palette},    Topic{"preview", &Workbench::preview, 4, true},
        Topic{"settings", &Workbench::settings},  Topic{"bake", &Workbench::bake, 0, true},
        Topic{"path", &Workbench::path, 2, true}, Topic{"why", &Workbench::why, 1, true}};
    const auto reply = [&]() -> Result<JsonObject> {
        const auto* const topic = std::ranges::find(topics, question.topic, &Topic::name);
        if (topic == topics.end()) return Error{"there is no topic '" + question.topic + "'"};
        if (question.words.size() < topic->fewest_words)
            return Error{fmt::format("'{}' needs {}", topic->name, counted(topic->fewest_words, "word"))};
        if (topic->needs_world && host_->match() == nullptr) return Error{"this needs a scenario that runs"};
        return (this->*topic->answer)(question.words);
    }();
    return (reply ? *reply : JsonObject{}.text("error", reply.error().text())).line();
}

Result<JsonObject> Workbench::files(Words /*words*/) {
    std::vector<std::string_view> agents;
    if (const Match* const match = host_->match()) {
        const std::span<const AgentId> all = match->world.agents();
        for (const AgentId agent : all.first(std::min(all.size(), max_named_agents)))
            agents.push_back(match->world.name(agent));
    }
    std::string_view scenario;
    std::vector<JsonObject> list;
    for (const Sheet& sheet : folio_.sheets()) {
        const Result<Reading> reading = read(sheet);
        if (!reading && sheet.kind == FileKind::level) continue;
        if (sheet.kind == FileKind::scenario) scenario = sheet.name;
        JsonObject& entry = list.emplace_back().text("name", sheet.name).text("kind", name_of(sheet.kind));
        entry.text("version", reading ? reading->version : "");
    }
    return JsonObject{}.text("scenario", scenario).texts("agents", agents).objects("files", list);
}

Result<JsonObject> Workbench::open(Words words) {
    const Result<Sheet> sheet = folio_.find(words[0]);
    const Result<Reading> reading = sheet ? read(*sheet) : sheet.error();
    if (!reading) return reading.error();
    return JsonObject{}.text("text", reading->text).text("version", reading->version);
}

brain::Registry Workbench::nodes(const brain::Draft& draft, Report& report) {
    brain::Registry registry = tool_nodes();
    for (const Sheet& sheet : folio_.sheets()) {
        if (sheet.kind != FileKind::script && sheet.kind != FileKind::queries && sheet.kind != FileKind::behavior)
            continue;
        const Result<std::string> text = draft.read(sheet.path);
        if (!text) continue;
        Report ignored; // A tree's mistakes are for its compilation to tell.
        sheet.kind == FileKind::behavior ? brain::add_declared_nodes(registry, sheet.path, *text, ignored)
                                         : static_cast<void>(registry.load(sheet.path, *text, report));
    }
    return registry;
}

Result<void> Workbench::find_mistakes(const Sheet& sheet, const brain::Draft& draft, Report& warnings) {
    if (sheet.kind == FileKind::level || sheet.kind == FileKind::table) return {};
    if (sheet.kind == FileKind::scenario) {
        return scenario::Scenario::check_draft(
            draft, {.overrides = host_->options().overrides, .nodes = &tool_nodes(), .hooks = {.warnings = &warnings}});
    }
    const Match* const match = host_->match();
    const auto is_draft = [&](const std::string& file) { return draft.stands_for(file); };
    if (match != nullptr && std::ranges::any_of(match->scenario.files(), is_draft))
        return match->scenario.check(draft, &warnings);

    brain::Registry registry = match != nullptr ? match->scenario.nodes({}) : tool_nodes();
    Report report;
    if (sheet.kind != FileKind::behavior) {
        registry.load(draft.path, draft.text, report);
        return report.finish(&warnings);
    }
    // A scenario that does not load has yet to say which scripts are its own.
    if (match == nullptr) registry = nodes(draft, report);
    const Result<brain::Tree> tree = brain::compile(draft.text, registry, {.file = draft.path}, &warnings);
    return tree ? Result<void>{} : tree.error();
}

void Workbench::add_includes(const std::string& path) {
    Report ignored;
    const Result<brain::Tree> tree = brain::compile_file(path, nodes({}, ignored));
    if (!tree) return add_blamed(tree.error());
    for (const std::string& file : tree->files()) folio_.add(file);
}

void Workbench::add_blamed(const Error& error) {
    for (const Diagnostic& one : error.diagnostics()) {
        if (!one.file.empty()) folio_.add(one.file);
    }
}

Result<JsonObject> Workbench::check(Words words) {
    const Result<Sheet> sheet = folio_.find_or_invent(words[0]);
    if (!sheet) return sheet.error();
    Report report;

    if (const Result<void> sound = find_mistakes(*sheet, {sheet->path, words[1]}, report); !sound)
        report.add(sound.error());
    std::vector<JsonObject> list;
    for (const Diagnostic& one : report.diagnostics()) {
        JsonObject& entry = list.emplace_back().text("file", one.file.empty() ? sheet->name : folio_.name_of(one.file));
        entry.number("line", one.line).text("severity", one.severity == Severity::error ? "error" : "warning");
        entry.text("cause", one.cause);
    }
    return JsonObject{}.objects("diagnostics", list);
}

Result<JsonObject> Workbench::keep(Words words) {
    const Result<Sheet> sheet = folio_.find_or_invent(words[0]);
    const Result<std::string> version = sheet ? save(*sheet, words[1], words[2]) : sheet.error();
    if (!version) return version.error();
    folio_.add(sheet->path);
    if (sheet->kind == FileKind::behavior) add_includes(sheet->path);
    if (*version != words[1]) host_->notice_save(sheet->path);
    return JsonObject{}.text("version", *version);
}

Result<JsonObject> Workbench::palette(Words /*words*/) {
    Report ignored;
    return palette_of(nodes({}, ignored));
}

Result<JsonObject> Workbench::preview(Words words) {
    const Result<Sheet> sheet = folio_.find_or_invent(words[0]);
    if (!sheet) return sheet.error();
    World& world = host_->match()->world;
    const AgentId agent = words[3].empty() && !world.agents().empty() ? world.agents().front() : world.find(words[3]);
    if (!agent) return Error{"there is no agent '" + words[3] + "' to ask for"};

    // An empty draft in its place, so that its queries are not there twice.
    brain::Registry registry = host_->match()->scenario.nodes({sheet->path, ""});
    Report report;
    registry.load(sheet->name, words[1], report);
    const auto* const library = registry.asset<query::Library>();
    if (library != nullptr && library->queries.contains(words[2]))
        return try_query(world, agent, library->queries.at(words[2]));
    const Result<void> sound = report.finish();
    return sound ? Error{"there is no query '" + words[2] + "'"} : sound.error();
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): it is one of the topics.
Result<JsonObject> Workbench::settings(Words /*words*/) { return bake_settings(); }

Result<JsonObject> Workbench::bake(Words words) {
    std::vector<std::string> settings;
    for (const std::string& word : words) settings.push_back(word.starts_with("navmesh.") ? word : "navmesh." + word);
    const auto start = std::chrono::steady_clock::now();
    if (const Result<void> begun = host_->restart(settings); !begun) return begun.error();
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    const NavMeshStats stats = host_->match()->scenario.navmesh().stats();
    JsonObject json;
    json.integer("polygons", stats.polygons).integer("islands", stats.islands);
    return json.number("area", stats.area, 1).number("seconds", taken.count(), 2);
}

Result<JsonObject> Workbench::path(Words words) {
    const Result<Vec3> from = point_in(words[0]);
    const Result<Vec3> to = point_in(words[1]);
    if (!from || !to) return (from ? to : from).error();
    return try_path(host_->match()->world, *from, *to);
}

Result<JsonObject> Workbench::why(Words words) {
    const Result<Vec3> point = point_in(words[0]);
    return point ? try_spot(*host_->match(), *point) : point.error();
}

} // namespace troupe::cli
