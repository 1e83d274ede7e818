// Answers the page's editor. docs/editor.md lists the topics.
#pragma once

#include "commands/match.h"
#include "io/json.h"
#include "workbench/folio.h"

#include <troupe/brain/compile.h>
#include <troupe/inspect/inspector.h>

namespace troupe::cli {

/// The command that runs the world.
class Host {
public:
    /// Null while none runs.
    virtual Match* match() = 0;
    /// Of the scenario that runs, or would if it had no mistakes.
    virtual const MatchOptions& options() const = 0;
    /// Begins again, with these settings beside the options' own. A failure leaves the world running.
    virtual Result<void> restart(std::span<const std::string> settings) = 0;
    virtual void notice_save(const std::string& path) = 0;

protected:
    ~Host() = default;
};

class Workbench {
public:
    explicit Workbench(Host& host) : host_(&host) {}

    /// Forgets all other files.
    void turn_to(const std::string& path, bool is_scenario) { folio_ = {path, is_scenario}; }
    Folio& folio() { return folio_; }
    /// A behaviour's, for one that no scenario reads.
    void add_includes(const std::string& path);
    /// The files that have mistakes, so that they can be mended.
    void add_blamed(const Error& error);

    /// A JSON object, which for a failure has only an `error`.
    std::string answer(const inspect::Question& question);

private:
    using Words = std::span<const std::string>;

    Result<JsonObject> files(Words words);
    Result<JsonObject> open(Words words);
    Result<JsonObject> check(Words words);
    Result<JsonObject> keep(Words words);
    Result<JsonObject> palette(Words words);
    Result<JsonObject> preview(Words words);
    Result<JsonObject> settings(Words words);
    Result<JsonObject> bake(Words words);
    Result<JsonObject> path(Words words);
    Result<JsonObject> why(Words words);

    /// With those that any file of the folio defines or declares.
    brain::Registry nodes(const brain::Draft& draft, Report& report);
    Result<void> find_mistakes(const Sheet& sheet, const brain::Draft& draft, Report& warnings);

    Host* host_;
    Folio folio_;
};

} // namespace troupe::cli
