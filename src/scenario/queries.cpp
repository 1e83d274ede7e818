#include "overrides.h"
#include "table_reader.h"

#include <troupe/brain/registry.h>
#include <troupe/nodes/nodes.h>
#include <troupe/scenario/queries.h>

namespace troupe::scenario {
namespace {

/// Its own generators and tests are its first option.
struct Entry {
    query::QueryDef query{};
    query::OptionDef first{};

    void fields(auto& f) {
        f("name", query.name, Required{});
        f("pick", query.pick);
        first.fields(f);
        f("options", query.options);
    }
};

struct File {
    std::vector<Stated<Entry>> queries{};

    void fields(auto& f) { f("queries", queries, Required{}); }
};

bool has_query_of(const Node& root, std::string_view setting) {
    const Node* const list = root.find("queries");
    return list != nullptr && std::ranges::any_of(list->children, [&](const Node& entry) {
               return entry.find("name") != nullptr && setting.starts_with("queries." + entry.find("name")->text + ".");
           });
}

std::vector<query::QueryDef> read_queries(Node& root, std::span<const std::string> overrides, Problems& problems) {
    for (const std::string& setting : overrides) {
        if (has_query_of(root, setting)) apply_override(root, setting, problems);
    }
    File file;
    ValueReader{root, "", problems}.read(file);
    std::vector<query::QueryDef> defs;
    for (auto& [entry, origin] : file.queries) {
        if (!entry.first.generate.empty() || !entry.first.tests.empty())
            entry.query.options.insert(entry.query.options.begin(), std::move(entry.first));
        entry.query.file = problems.file();
        entry.query.line = origin.line;
        defs.push_back(std::move(entry.query));
    }
    return defs;
}

} // namespace

void add_query_files(brain::Registry& registry, std::vector<std::string> overrides) {
    registry.add_loader(".toml", [overrides = std::move(overrides)](const std::string& path, const std::string& text,
                                                                    brain::Registry& own, Report& report) {
        auto root = parse_document(text, path);
        if (!root) return report.add(root.error());
        Problems problems{path};
        const std::vector<query::QueryDef> defs = read_queries(*root, overrides, problems);
        report.add(problems.report().diagnostics());
        if (!problems.report().failed()) nodes::add_queries(own, defs, report);
    });
}

bool is_query_file(std::string_view path) {
    const auto root = read_document(path);
    return root && root->find("level") == nullptr && root->find("queries") != nullptr;
}

} // namespace troupe::scenario
