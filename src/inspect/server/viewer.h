// One page: what it has been told, and so what it needs next. Nothing queues up for a slow one; it skips frames.
#pragma once

#include "orders.h"

#include <set>

namespace troupe::inspect {

/// What all pages are shown.
struct Show {
    std::shared_ptr<Tape> tape{};
    bool is_recording = false;
    Shared<Menu> menu = std::make_shared<const Menu>();
    Pace pace{};
};

class Viewer {
public:
    /// None while it has all that it can take.
    std::optional<std::string> next(const Show& show);

    void acknowledge() { unacknowledged_ = std::max(unacknowledged_ - 1, 0); }
    void seek(const SeekOrder& order);
    void watch(WatchOrder order);
    void tell(const Notice& notice);
    void answer(std::uint32_t id, std::string_view json);
    const WatchOrder& watching() const { return watch_; }

    std::vector<Breakpoint> breakpoints;

private:
    /// What holds for one tape.
    struct Told {
        std::shared_ptr<Tape> tape{};
        std::set<std::string> trees{};
        std::optional<std::pair<std::uint64_t, bool>> mesh{}; ///< Its version, and whether it had polygons.
        std::optional<Vec3> mesh_focus{};
        Shared<Frame> frame{};
        std::size_t index = 0;
        Mind mind{};
        std::size_t history_begin = 0;
        std::size_t history_end = 0;
    };

    void gather(const Show& show);
    std::size_t stop_at_breakpoints(Tape& tape, std::size_t index);
    void add_navmesh(Tape& tape, const Frame& frame);
    void add_tree(const Shared<TreeSheet>& tree);
    void add_history(Tape& tape, std::size_t index);
    void add_frame(Tape& tape, const Shared<Frame>& frame, std::size_t index);

    WatchOrder watch_;
    SeekOrder seek_;
    bool is_stale_ = false;
    int unacknowledged_ = 0;
    Shared<Menu> menu_;
    std::optional<Pace> pace_;
    std::optional<Halt> halt_;
    Told told_;
    std::deque<std::string> packets_; // Of one frame at most, and a few notices.
};

} // namespace troupe::inspect
