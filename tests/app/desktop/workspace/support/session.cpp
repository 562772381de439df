#include "tests/app/desktop/workspace/support/session.h"

#include "core/client/connect.h"
#include "core/model/change/compose.h"

#include <QDir>

namespace leto::test {
namespace {

std::unique_ptr<Backend> backendAt(Lifecycle &lifecycle, const QString &sitePath)
{
    return must(connectBackend(lifecycle, {sitePath + "/store.db"}));
}

} // namespace

void waitUntil(const std::function<bool()> &condition)
{
    if (!QTest::qWaitFor(condition, 60'000))
        qFatal("What the test waited for did not happen");
}

Address testAddress(std::string_view text)
{
    return must(Address::parse(text));
}

Site::Site(const QString &path)
    : m_path(path.isEmpty() ? m_folder.path() : path), m_backend(backendAt(m_lifecycle, m_path))
{
}

void Site::release(std::span<const ItemPtr> items, const Address &address)
{
    const Catalog catalog = must(m_backend->catalog().result());
    const NamespaceInfo *info = catalog.find(address);
    ItemChangeSet set =
        info ? editOf(*info, diff(current(address).items, items)) : creationOf(address, diff({}, items));
    must(m_backend->submit(makeChange(catalog, {std::move(set)})).result());
}

void Site::release(std::string_view pairs, const Address &address)
{
    release(snapshotOf(pairs).items(), address);
}

void Site::deleteNamespace(const Address &address)
{
    must(m_backend->submit(must(deletionOf(must(m_backend->catalog().result()), Scope::of(address)))).result());
}

NamespaceState Site::current(const Address &address) const
{
    return must(m_backend->read(must(must(m_backend->catalog().result()).require(address)).id).result());
}

QStringList Site::draftFiles() const
{
    QStringList paths;
    for (const QFileInfo &file : QDir(path() + "/drafts").entryInfoList({"*.draft"}))
        paths.append(file.filePath());
    return paths;
}

Session::Session(const QString &sitePath) : workspace(lifecycle, backendAt(lifecycle, sitePath), sitePath + "/drafts")
{
    catchUp();
}

void Session::catchUp()
{
    bool isSettled = false;
    workspace.refresh();
    workspace.whenSettled(&workspace, [&] { isSettled = true; });
    waitUntil([&] { return isSettled; });
}

DraftPtr Session::loadedDraft(const Address &address)
{
    DraftPtr draft = workspace.draft(address);
    waitUntil([&] { return draft->isLoaded(); });
    return draft;
}

Result<Receipt> Session::submitAll()
{
    LETO_TRY(change, workspace.change());
    return awaited(workspace.submitDrafts(change));
}

void setValue(Draft &draft, const std::string &key, const std::string &value)
{
    draft.take("Set", std::vector<SourceItem>{{key, value}});
}

QString changesOf(const Draft &draft)
{
    return describe(draft.changeSet().entries);
}

} // namespace leto::test
