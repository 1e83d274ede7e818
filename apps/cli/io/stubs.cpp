#include "io/stubs.h"

#include <troupe/core/files.h>
#include <troupe/core/text.h>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace troupe::cli {
namespace {

using Json = nlohmann::json;

std::optional<brain::Status> status_in(const Json& value) {
    if (value.is_boolean()) return value.get<bool>() ? brain::Status::success : brain::Status::failure;
    const auto names = enum_names(brain::Status{});
    const std::string word = value.is_string() ? to_lower(trim(value.get_ref<const std::string&>())) : "";
    const auto* const found = std::ranges::find(names, word);
    return found != names.end() ? std::optional{static_cast<brain::Status>(found - names.begin())} : std::nullopt;
}

void read_results(const Json& results, StubResults& stub, const std::string& path, Report& report) {
    // A value that is no list is iterated as a list of itself.
    for (const Json& value : results) {
        const std::optional<brain::Status> status = status_in(value);
        if (status && !results.is_object()) {
            stub.by_tick.push_back(*status);
            continue;
        }
        const std::string word = value.is_string() ? value.get<std::string>() : value.type_name();
        return report.error(path, stub.line,
                            fmt::format("a result of '{}' is running, success, failure or skipped, not '{}'{}",
                                        stub.leaf, word.substr(0, 40),
                                        did_you_mean(word, enum_names(brain::Status{}))));
    }
    if (stub.by_tick.empty()) report.error(path, stub.line, fmt::format("'{}' needs at least one result", stub.leaf));
}

} // namespace

Result<std::vector<StubResults>> read_stubs(const std::string& path) {
    const auto text = read_text_file(path);
    if (!text) return text.error().at(path);
    const LineIndex lines{*text};
    Json root;
    try {
        constexpr bool allows_comments = true;
        root = Json::parse(*text, nullptr, true, allows_comments);
    } catch (const Json::parse_error& problem) {
        const std::string_view cause = problem.what();
        const std::size_t offset = std::min(problem.byte, text->size());
        return Error{path, lines.line_of(offset > 0 ? offset - 1 : 0),
                     fmt::format("this is not valid JSON: {}",
                                 cause.substr(std::min(cause.find(" - ") + 3, cause.size()), 120))};
    } catch (const Json::exception& /*problem*/) {
        return Error{path, 1, "this JSON holds a number that is too large"};
    }
    if (!root.is_object()) return Error{path, 1, R"(stubs are one object, such as {"Aim": ["running", "success"]})"};
    Report report;
    std::vector<StubResults> stubs;
    for (const auto& [leaf, results] : root.get_ref<const Json::object_t&>()) {
        const std::size_t offset = text->find('"' + leaf + '"');
        read_results(results,
                     stubs.emplace_back(StubResults{leaf, offset != std::string::npos ? lines.line_of(offset) : 1}),
                     path, report);
    }
    if (const auto sound = report.finish(); !sound) return sound.error();
    return stubs;
}

} // namespace troupe::cli
