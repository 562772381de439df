#pragma once

#include "core/service/core.h"
#include "core/service/delivery/delivery_view.h"

namespace leto {

/// Fills in what a DeliveryView lacks, on the core's thread for delivery. `done` is called there. Thread-safe.
class ViewLoader {
public:
    using Loaded = std::function<void(const Result<DeliveryView::Loaded> &)>;

    ViewLoader(Core &core, DeliveryView &view) : m_core(core), m_view(view) {}

    void loadApp(const std::string &app, std::function<void(const Result<> &)> done);
    /// The caller offers it to the view. Those who ask for it meanwhile share the one read.
    void loadNamespace(const NamespaceInfo &info, Loaded done);

private:
    Core &m_core;
    DeliveryView &m_view;
    std::mutex m_mutex;
    /// By the id of the namespace.
    std::unordered_map<std::string, std::vector<Loaded>> m_waiting;
};

} // namespace leto
