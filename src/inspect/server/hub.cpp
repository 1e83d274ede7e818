// Between the desk and the pages: takes their orders, and keeps the tape that they are shown.
#include "live_tape.h"
#include "viewer.h"
#include "web_server.h"

#include <map>

namespace troupe::inspect {
namespace {

constexpr std::size_t max_waiting_edits = 64;
constexpr std::size_t max_waiting_questions = 256;
constexpr std::size_t max_waiting_notices = 8;

class Hub final : public Site {
public:
    explicit Hub(Desk& desk) : desk_(desk) {}

    void join(ClientId client) override {
        viewers_[client];
        const std::scoped_lock lock{desk_.mutex};
        ++desk_.viewers;
    }

    void leave(ClientId client) override {
        viewers_.erase(client);
        const std::scoped_lock lock{desk_.mutex};
        inputs_.erase(client);
        hand_over();
        if (--desk_.viewers == 0) {
            desk_.pace = {.is_paused = desk_.waits_for_page};
            desk_.wishes = {};
        }
        gather_wishes();
    }

    void receive(ClientId client, std::string_view message) override {
        Viewer& viewer = viewers_.at(client);
        Result<Order> order = parse_order(message);
        if (!order) return viewer.tell({"A message was not understood: " + order.error().cause() + ".", true});
        const std::scoped_lock lock{desk_.mutex};
        std::visit([&](auto& one) { obey(client, viewer, one); }, *order);
    }

    void refresh() override {
        News news;
        {
            const std::scoped_lock lock{desk_.mutex};
            std::swap(news, desk_.news);
            show_.pace = desk_.pace;
        }
        if (news.menu) show_.menu = news.menu;
        for (const Errand& errand : news.answered) {
            if (const auto asker = viewers_.find(errand.client); asker != viewers_.end())
                asker->second.answer(errand.id, errand.answer);
        }
        if (news.recording) {
            live_.reset();
            show_.tape = news.recording;
        }
        if (news.stage) show_.tape = live_ = std::make_shared<LiveTape>(news.stage);
        show_.is_recording = !live_;
        for (const Shared<Frame>& frame : news.frames) live_->add(frame);
        tell_all(news.notices);
    }

    std::optional<std::string> next(ClientId client) override { return viewers_.at(client).next(show_); }

private:
    // What is told before the first page has opened waits for it.
    void tell_all(std::span<const Notice> notices) {
        notices_.insert(notices_.end(), notices.begin(), notices.end());
        for (auto& [client, viewer] : viewers_) {
            for (const Notice& notice : notices_) viewer.tell(notice);
        }
        notices_.resize(viewers_.empty() ? std::min(notices_.size(), max_waiting_notices) : 0);
    }

    // These are called with the desk locked.
    void gather_wishes() {
        Wishes& wishes = desk_.wishes;
        wishes.breakpoints.clear();
        std::vector<std::string> watched;
        for (const auto& [client, viewer] : viewers_) {
            std::ranges::copy(viewer.breakpoints, std::back_inserter(wishes.breakpoints));
            watched.push_back(viewer.watching().name);
        }
        wishes.wants_frame = wishes.wants_frame || watched != wishes.watched;
        wishes.watched = std::move(watched);
    }

    void hand_over() {
        if (!inputs_.contains(pilot_) && !inputs_.empty()) pilot_ = inputs_.begin()->first;
        desk_.held = inputs_.empty() ? std::nullopt : inputs_.at(pilot_);
    }

    static void obey(ClientId /*client*/, Viewer& viewer, const AckOrder& /*order*/) { viewer.acknowledge(); }
    static void obey(ClientId /*client*/, Viewer& viewer, const SeekOrder& order) { viewer.seek(order); }

    void obey(ClientId /*client*/, Viewer& /*viewer*/, const PaceOrder& order) {
        Pace& pace = desk_.pace;
        pace.is_paused = order.is_paused.value_or(pace.is_paused);
        pace.speed = order.speed;
        if (!pace.is_paused || order.steps > 0) pace.halt.reset();
        desk_.wishes.steps = order.steps > 0 ? std::min(desk_.wishes.steps + order.steps, 1'000'000) : 0;
    }

    void obey(ClientId /*client*/, Viewer& viewer, WatchOrder& order) {
        desk_.wishes.focus = order.focus;
        viewer.watch(std::move(order));
        gather_wishes();
    }

    void obey(ClientId /*client*/, Viewer& viewer, BreakpointsOrder& order) {
        viewer.breakpoints = std::move(order.all);
        gather_wishes();
    }

    void obey(ClientId /*client*/, Viewer& viewer, EditOrder& order) {
        if (!live_) return viewer.tell({"Only a live world can be edited.", true});
        if (desk_.wishes.edits.size() == max_waiting_edits)
            return viewer.tell({"The game has yet to take earlier edits.", true});
        desk_.wishes.edits.push_back(std::move(order.edit));
        desk_.wishes.wants_frame = true;
    }

    void obey(ClientId client, Viewer& /*viewer*/, const InputOrder& order) {
        inputs_[client] = order.input;
        if (order.is_playing) pilot_ = client;
        hand_over();
        if (!order.input || client != pilot_) return;
        for (const auto button :
             {&play::Input::fire, &play::Input::reload, &play::Input::jump, &play::Input::next_weapon,
              &play::Input::use, &play::Input::special, &play::Input::block})
            desk_.pressed.*button = desk_.pressed.*button || (*order.input).*button;
    }

    void obey(ClientId /*client*/, Viewer& viewer, const ChooseOrder& order) {
        const std::vector<Offer>& offers = show_.menu->offers;
        if (order.choice.offer >= offers.size() || order.choice.mode >= offers[order.choice.offer].modes.size() ||
            order.choice.difficulty >= std::max<std::size_t>(offers[order.choice.offer].difficulties.size(), 1))
            return viewer.tell({"That is not on the menu.", true});
        desk_.choice = order.choice;
    }

    void obey(ClientId client, Viewer& viewer, AskOrder& order) {
        if (!show_.menu->has_workbench) return viewer.answer(order.id, R"({"error":"This program edits no files."})");
        if (desk_.asked.size() == max_waiting_questions)
            return viewer.answer(order.id, R"({"error":"The game has yet to answer earlier questions."})");
        desk_.asked.push_back({client, order.id, std::move(order.question)});
    }

    Desk& desk_;
    Show show_;
    std::shared_ptr<LiveTape> live_;
    std::map<ClientId, Viewer> viewers_;
    std::vector<Notice> notices_;
    std::map<ClientId, std::optional<play::Input>> inputs_;
    ClientId pilot_ = 0; // Whose input counts.
};

} // namespace

Result<std::unique_ptr<Server>> start_server(Desk& desk, int port) { return serve(std::make_unique<Hub>(desk), port); }

} // namespace troupe::inspect
