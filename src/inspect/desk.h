// All that passes between the world's thread and the server's. Neither holds the lock for more than a few copies.
#pragma once

#include "frames/breakpoints.h"
#include "frames/frame.h"

#include <troupe/inspect/inspector.h>

#include <atomic>
#include <deque>
#include <mutex>

namespace troupe::inspect {

/// Who has met a breakpoint.
struct Halt {
    std::string agent{};
    std::uint32_t node = 0;
    std::size_t frame = 0; ///< Only on a tape.

    bool operator==(const Halt&) const = default;
    void fields(auto& f) {
        f("agent", agent);
        f("node", node);
        f("frame", frame);
    }
};

struct Pace {
    bool is_paused = false;
    float speed = 1;
    std::optional<Halt> halt{};

    bool operator==(const Pace&) const = default;
    void fields(auto& f) {
        f("is_paused", is_paused);
        f("speed", speed);
        f("halt", halt);
    }
};

struct Notice {
    std::string text{};
    bool is_error = false;

    void fields(auto& f) {
        f("text", text);
        f("is_error", is_error);
    }
};

struct Menu {
    std::vector<Offer> offers{};
    bool has_workbench = false;
    std::string opens{};

    void fields(auto& f) {
        f("offers", offers);
        f("has_workbench", has_workbench);
        f("opens", opens);
    }
};

/// A question, and then its answer.
struct Errand {
    std::uint64_t client = 0;
    std::uint32_t id = 0;
    Question question{};
    std::string answer{};
};

/// From the pages.
struct Wishes {
    int steps = 0; ///< During a pause.
    std::vector<Breakpoint> breakpoints{};
    std::vector<std::string> watched{};
    std::optional<Vec3> focus{};
    bool wants_frame = false; ///< Even if no tick comes.
    std::vector<KeyEdit> edits{};
};

/// From the host.
struct News {
    Shared<Stage> stage{}; ///< Begins a new live tape.
    std::shared_ptr<Tape> recording{};
    std::deque<Shared<Frame>> frames{};
    std::vector<Notice> notices{};
    Shared<Menu> menu{};
    std::vector<Errand> answered{};
};

struct Desk {
    bool waits_for_page = false; ///< Set before the server starts.
    std::atomic<int> viewers = 0;

    std::mutex mutex; ///< For all that follows.
    Pace pace;
    Wishes wishes;
    std::optional<play::Input> held{}; ///< What a person now does with the player.
    play::Input pressed{};             ///< Buttons since the last tick, which may be up again.
    std::optional<Choice> choice{};
    std::vector<Errand> asked{};
    News news;
};

/// The server, as the world's thread sees it.
class Server {
public:
    virtual ~Server() = default;
    virtual const std::string& url() const = 0;
    /// There is news on the desk.
    virtual void wake() = 0;
};

/// The desk must outlive it.
Result<std::unique_ptr<Server>> start_server(Desk& desk, int port);

} // namespace troupe::inspect
