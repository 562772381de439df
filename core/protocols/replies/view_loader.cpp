#include "core/protocols/replies/view_loader.h"

namespace leto {

void ViewLoader::loadApp(const std::string &app, std::function<void(const Result<> &)> done)
{
    m_core.runForDelivery([app](Call &call) { return DeliveryView::loadApp(call.ledger, app); },
                          [this, app, done = std::move(done)](const Result<std::vector<NamespaceInfo>> &namespaces) {
                              if (!namespaces)
                                  return done(Failure(namespaces.error()));
                              m_view.offerApp(app, *namespaces);
                              done({});
                          });
}

void ViewLoader::loadNamespace(const NamespaceInfo &info, Loaded done)
{
    std::unique_lock lock(m_mutex);
    std::vector<Loaded> &waiting = m_waiting[info.id];
    waiting.push_back(std::move(done));
    if (waiting.size() > 1)
        return;
    lock.unlock();
    m_core.runForDelivery([info](Call &call) { return DeliveryView::load(call.ledger, info); },
                          [this, id = info.id](const Result<DeliveryView::Loaded> &loaded) {
                              std::unique_lock held(m_mutex);
                              const auto entry = m_waiting.extract(id);
                              held.unlock();
                              for (const Loaded &next : entry.mapped())
                                  next(loaded);
                          });
}

} // namespace leto
