#include "viewer.h"

#include "history.h"
#include "packet.h"
#include "scenery_packets.h"

namespace troupe::inspect {
namespace {

constexpr int max_unacknowledged = 4;
constexpr std::size_t max_packets = 32;
constexpr std::size_t max_packets_with_answers = 512; // A page that reads none gets no more.
constexpr std::size_t history_frames = 900;
constexpr std::size_t max_skipped_frames = 64; // After a longer jump, what happened on the way is not told.
constexpr std::size_t max_happenings = 1024;

void add_changed_parts(const auto& whole, const auto& before, Packet& packet) {
    whole.for_each_part([&](FieldName name, auto member) {
        if (whole.*member != before.*member) packet(name, whole.*member);
    });
}

std::vector<Happening> happenings_in(Tape& tape, std::size_t begin, std::size_t end) {
    std::vector<Happening> all;
    for (std::size_t index = begin; index < end; ++index) {
        if (const Shared<Frame> frame = tape.frame(index))
            all.insert(all.end(), frame->happenings.begin(), frame->happenings.end());
    }
    all.erase(all.begin(), all.end() - static_cast<std::ptrdiff_t>(std::min(all.size(), max_happenings)));
    return all;
}

} // namespace

void Viewer::seek(const SeekOrder& order) {
    seek_ = order;
    is_stale_ = true;
}

void Viewer::watch(WatchOrder order) {
    if (order.name != watch_.name) told_.history_end = told_.history_begin;
    watch_ = std::move(order);
    is_stale_ = true;
}

void Viewer::tell(const Notice& notice) {
    if (packets_.size() < max_packets) packets_.push_back(packet_of("notice", notice));
}

void Viewer::answer(std::uint32_t id, std::string_view json) {
    if (packets_.size() >= max_packets_with_answers) return;
    Packet packet{"answer"};
    packet("id", id);
    packet("json", json);
    packets_.push_back(packet.finish());
}

std::optional<std::string> Viewer::next(const Show& show) {
    if (packets_.empty()) gather(show);
    if (packets_.empty()) return std::nullopt;
    std::string packet = std::move(packets_.front());
    packets_.pop_front();
    return packet;
}

void Viewer::gather(const Show& show) {
    if (std::exchange(menu_, show.menu) != show.menu) packets_.push_back(packet_of("menu", *show.menu));
    if (std::exchange(pace_, show.pace) != show.pace) packets_.push_back(packet_of("pace", show.pace));
    if (!show.tape || show.tape->begin() == show.tape->end()) return;
    Tape& tape = *show.tape;
    if (told_.tape != show.tape) {
        if (told_.tape) seek_ = {};
        told_ = {.tape = show.tape};
        if (show.is_recording) seek_.frame = seek_.frame.value_or(0);
        packets_.push_back(stage_packet(*tape.stage(), show.is_recording));
    }
    if (unacknowledged_ >= max_unacknowledged) return;
    const std::size_t last = tape.end() - 1;
    const std::size_t index =
        stop_at_breakpoints(tape, std::clamp<std::size_t>(seek_.frame.value_or(last), tape.begin(), last));
    const Shared<Frame> frame = tape.frame(index);
    const bool was_stale = std::exchange(is_stale_, false);
    if (!frame && was_stale) tell({"This part of the recording cannot be read.", true});
    if (!frame || (frame == told_.frame && !was_stale)) return;
    add_navmesh(tape, *frame);
    add_history(tape, index);
    add_frame(tape, frame, index);
}

std::size_t Viewer::stop_at_breakpoints(Tape& tape, std::size_t index) {
    if (!std::exchange(seek_.is_playing, false) || !told_.frame || breakpoints.empty()) return index;
    for (std::size_t next = told_.index + 1; next <= std::min(index, told_.index + history_frames); ++next) {
        const Shared<Frame> frame = tape.frame(next);
        for (const Mind& mind : frame ? std::span{frame->minds} : std::span<const Mind>{}) {
            for (const Breakpoint& breakpoint : breakpoints) {
                const auto node = mind.tree ? breakpoint.hit(mind.name, *mind.tree, *mind.trace) : std::nullopt;
                if (!node) continue;
                halt_ = Halt{mind.name, *node, next};
                seek_.frame = static_cast<std::uint32_t>(next);
                return next;
            }
        }
    }
    return index;
}

void Viewer::add_navmesh(Tape& tape, const Frame& frame) {
    const Shared<Geometry>& level = tape.stage()->geometry;
    const bool is_the_level = !level || level->indices.empty();
    const std::optional<Vec3> focus = is_the_level ? std::nullopt : watch_.focus;
    const std::pair wanted{frame.mesh_version, watch_.wants_navmesh || is_the_level};
    const bool has_moved = focus && told_.mesh_focus && distance(*focus, *told_.mesh_focus) > navmesh_reach / 2;
    if (told_.mesh == wanted && !has_moved) return;
    told_.mesh = wanted;
    told_.mesh_focus = focus;
    packets_.push_back(navmesh_packet(tape.mesh_of(frame), focus, wanted.second));
}

void Viewer::add_tree(const Shared<TreeSheet>& tree) {
    if (tree && told_.trees.insert(tree->id).second) packets_.push_back(packet_of("tree", *tree));
}

// The page keeps one unbroken range of moments, which grows at either end.
void Viewer::add_history(Tape& tape, std::size_t index) {
    if (watch_.name.empty()) return;
    const std::size_t end = index + 1;
    const std::size_t begin = std::max(tape.begin(), end - std::min(end, history_frames));
    const bool is_anew =
        told_.history_begin == told_.history_end || begin > told_.history_end || end < told_.history_begin;
    if (is_anew) told_.history_begin = told_.history_end = begin;
    std::vector<Shared<TreeSheet>> trees;
    std::vector<Moment> moments;
    if (begin < told_.history_begin) moments = find_moments(tape, watch_.name, begin, told_.history_begin, trees);
    if (end > told_.history_end)
        std::ranges::move(find_moments(tape, watch_.name, told_.history_end, end, trees), std::back_inserter(moments));
    told_.history_begin = std::max(std::min(told_.history_begin, begin), end - std::min(end, 4 * history_frames));
    told_.history_end = std::min(std::max(told_.history_end, end), end + 4 * history_frames);
    if (moments.empty() && !is_anew) return;
    for (const Shared<TreeSheet>& tree : trees) add_tree(tree);
    Packet packet{"history"};
    packet("name", watch_.name);
    packet("range", std::array{told_.history_begin, told_.history_end});
    packet("is_anew", is_anew);
    packet("moments", moments);
    packets_.push_back(packet.finish());
}

void Viewer::add_frame(Tape& tape, const Shared<Frame>& frame, std::size_t index) {
    const Frame blank;
    const bool goes_on = told_.frame && index >= told_.index && index - told_.index <= max_skipped_frames;
    Packet packet{"frame"};
    packet("index", index);
    packet("range", std::array{tape.begin(), tape.end()});
    packet("tick", frame->tick);
    packet("date", frame->date);
    packet("left_out", frame->left_out);
    packet("goes_on", goes_on);
    packet("halt", std::exchange(halt_, std::nullopt));
    add_changed_parts(*frame, told_.frame ? *told_.frame : blank, packet);
    packet.array<float>("poses", frame->poses);
    packet("happenings", happenings_in(tape, goes_on ? told_.index + 1 : index, index + 1));
    packet("phase_times", frame->phase_times);
    packet.groups("minds", watch_.wants_minds ? frame->minds.size() : 0, [&](std::size_t place) {
        const Mind& mind = frame->minds[place];
        packet("name", mind.name);
        packet("memory", mind.memory);
        packet("look", mind.look);
        packet("travel", mind.travel);
    });
    const Mind* const mind = frame->find_mind(watch_.name);
    if (mind != nullptr) {
        add_tree(mind->tree);
        for (const Shared<TreeSheet>& tree : mind->borrowed_trees) add_tree(tree);
        packet.group("mind", [&] {
            packet("name", mind->name);
            packet("tree", mind->tree ? mind->tree->id : "");
            add_changed_parts(*mind, told_.mind, packet);
            if (mind->everything != told_.mind.everything) packet("everything", mind->everything);
        });
    }
    told_.mind = mind != nullptr ? *mind : Mind{};
    told_.frame = frame;
    told_.index = index;
    ++unacknowledged_;
    packets_.push_back(packet.finish());
}

} // namespace troupe::inspect
