#include <troupe/core/result.h>

#include <algorithm>
#include <map>
#include <set>

namespace troupe {

std::string Diagnostic::text() const {
    std::string place = file;
    if (line > 0) place += (file.empty() ? "line " : ":") + std::to_string(line);
    if (!place.empty()) place += ": ";
    return place + (severity == Severity::error ? "error: " : "warning: ") + cause;
}

Error::Error(std::string cause) : Error({}, 0, std::move(cause)) {}

Error::Error(std::string_view file, int line, std::string cause) {
    diagnostics_.push_back({.file = std::string{file}, .line = line, .cause = std::move(cause)});
}

Error::Error(std::vector<Diagnostic> diagnostics) : diagnostics_(std::move(diagnostics)) {
    if (std::ranges::find(diagnostics_, Severity::error, &Diagnostic::severity) == diagnostics_.end()) {
        diagnostics_.push_back({.cause = "failed for an unstated reason"});
    }
}

const std::string& Error::cause() const {
    return std::ranges::find(diagnostics_, Severity::error, &Diagnostic::severity)->cause;
}

std::string Error::text() const {
    std::string all;
    for (const Diagnostic& diagnostic : diagnostics_) all += (all.empty() ? "" : "\n") + diagnostic.text();
    return all;
}

Error Error::at(std::string_view file, int line) const {
    Error placed = *this;
    for (Diagnostic& diagnostic : placed.diagnostics_) {
        if (!diagnostic.file.empty()) continue;
        diagnostic.file = file;
        if (diagnostic.line == 0) diagnostic.line = line;
    }
    return placed;
}

void Report::error(std::string_view file, int line, std::string cause) {
    diagnostics_.push_back({Severity::error, std::string{file}, line, std::move(cause)});
    failed_ = true;
}

void Report::warning(std::string_view file, int line, std::string cause) {
    diagnostics_.push_back({Severity::warning, std::string{file}, line, std::move(cause)});
}

void Report::add(std::span<const Diagnostic> diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics) {
        diagnostics_.push_back(diagnostic);
        failed_ = failed_ || diagnostic.severity == Severity::error;
    }
}

Result<void> Report::finish(Report* warnings) const {
    std::map<std::string_view, std::size_t> file_rank;
    std::set<std::string> said;
    std::multimap<std::pair<std::size_t, int>, const Diagnostic*> by_place;
    for (const Diagnostic& diagnostic : diagnostics_) {
        const std::size_t file = file_rank.try_emplace(diagnostic.file, file_rank.size()).first->second;
        if (said.insert(diagnostic.text()).second) by_place.emplace(std::pair{file, diagnostic.line}, &diagnostic);
    }
    std::vector<Diagnostic> tidy;
    tidy.reserve(by_place.size());
    for (const auto& [place, diagnostic] : by_place) tidy.push_back(*diagnostic);
    if (failed_) return Error{std::move(tidy)};
    if (warnings != nullptr) warnings->add(tidy);
    return {};
}

} // namespace troupe
