#include "core/client/exported/store_export.h"

#include "core/client/comparing.h"
#include "core/formats/files.h"
#include "core/wire/decode.h"
#include "core/wire/members.h"

#include <QFileInfo>
#include <QThreadPool>

namespace leto {

struct StoreExport {
    /// The version of the format.
    int letoexport = 0;
    std::string storeId{};
    std::vector<Environment> environments{};
    std::vector<NamespaceState> namespaces{};
    std::vector<Mark> marks{};
};

BOOST_DESCRIBE_STRUCT(StoreExport, (), (letoexport, storeId, environments, namespaces, marks))

namespace {

constexpr int ExportVersion = 1;

Result<StoreExport> loadExport(const QString &path)
{
    LETO_TRY(bytes, readFile(path));
    Result<StoreExport> content = wire::decodeReply<StoreExport>(bytes);
    if (!content)
        return failAt(displayPath(path), content.error());
    if (content->letoexport != ExportVersion)
        return fail(ErrorKind::Invalid,
                    content->letoexport > ExportVersion
                        ? QObject::tr("%1 was written by a newer Leto. Upgrade to open it")
                        : QObject::tr("%1 is not an export of a Leto store"),
                    displayPath(path));
    return content;
}

class ExportBackend : public Backend {
public:
    ExportBackend(Lifecycle &lifecycle, const QString &path)
        : m_path(QFileInfo(path).absoluteFilePath()),
          m_registration(lifecycle.add(displayPath(path), Phase::Drain, [this](QDeadlineTimer) {
              m_reader.waitForDone();
              return Result<>();
          }))
    {
        m_reader.setMaxThreadCount(1);
    }

    QString location() const override { return m_path; }

    Capabilities capabilities() const override
    {
        Capabilities all;
        for (int feature = 0; feature <= static_cast<int>(Feature::Upkeep); ++feature)
            all.missing.emplace(static_cast<Feature>(feature), refusal());
        all.missing.erase(Feature::Marks);
        return all;
    }

    void send(const Envelope &envelope) override
    {
        m_reader.start([this, envelope] {
            if (!m_content)
                m_content = loadExport(m_path);
            if (!*m_content)
                envelope.refuse(m_content->error());
            else
                answer(envelope, **m_content);
        });
    }

private:
    static QString refusal()
    {
        return QObject::tr("An export holds one release of each namespace, and can only be read");
    }

    void answer(const Envelope &envelope, const StoreExport &content)
    {
        if (envelope.as<request::RevealSecret>())
            return envelope.refuse(
                fail(ErrorKind::Invalid,
                     QObject::tr("An export holds secrets sealed, and only the store that it came from can open them"))
                    .value());
        if (const auto pending = envelope.as<request::GetCatalog>())
            return pending->finish(catalogOf(content));
        if (const auto pending = envelope.as<request::ListMarks>()) {
            std::vector<Mark> marks = content.marks;
            std::erase_if(marks, [&](const Mark &mark) { return !sameName(mark.app, pending->request.app); });
            return pending->finish(std::move(marks));
        }
        const auto pending = envelope.as<request::ReadNamespace>();
        const NamespaceState *state = pending ? m_byId.value(pending->request.namespaceId) : nullptr;
        if (state && pending->request.release.value_or(state->info.release) == state->info.release)
            return pending->finish(*state);
        envelope.refuse({ErrorKind::Invalid, refusal()});
    }

    Catalog catalogOf(const StoreExport &content)
    {
        Catalog catalog{.storeId = content.storeId,
                        .revision = 1,
                        .environments = content.environments,
                        .grants = {{{Role::View}}}};
        for (const NamespaceState &state : content.namespaces) {
            m_byId.insert(state.info.id, &state);
            catalog.namespaces.push_back(state.info);
        }
        catalog.arrange();
        return catalog;
    }

    const QString m_path;
    /// These two are used on the reader's thread.
    std::optional<Result<StoreExport>> m_content;
    QHash<std::string, const NamespaceState *> m_byId;
    QThreadPool m_reader;
    Lifecycle::Registration m_registration;
};

} // namespace

bool isExportFile(const QString &path)
{
    return path.endsWith(toQString(ExportExtension), Qt::CaseInsensitive);
}

PendingExport::PendingExport(Backend &backend, const Catalog &catalog, std::vector<NamespaceState> namespaces)
    : m_settings{.storeId = catalog.storeId, .environments = catalog.environments}, m_namespaces(std::move(namespaces))
{
    for (const NamespaceState &state : m_namespaces) {
        if (const std::string app = folded(state.info.address.app); !m_marks.contains(app))
            m_marks.emplace(app, marksOf(backend, app));
    }
}

Result<> PendingExport::save(const QString &path) const
{
    StoreExport content{ExportVersion, m_settings.storeId, m_settings.environments, m_namespaces};
    for (const auto &[app, reply] : m_marks) {
        LETO_TRY(marks, reply.result());
        std::ranges::move(marks, std::back_inserter(content.marks));
    }
    for (NamespaceState &state : content.namespaces) {
        state.info.release = state.release.number;
        state.info.gray = 0;
        state.info.deleted = false;
    }
    const std::string text = wire::toJson(content);
    if (text.size() > limits::FileBytes)
        return fail(ErrorKind::Invalid, QObject::tr("The export is larger than the limit of %1 MiB. Export less"),
                    limits::FileBytes / limits::MiB);
    return writeFile(path, text);
}

std::unique_ptr<Backend> makeExportBackend(Lifecycle &lifecycle, const QString &path)
{
    return std::make_unique<ExportBackend>(lifecycle, path);
}

} // namespace leto
