#include "app/desktop/shell/settings.h"

#include "core/formats/files.h"
#include "core/platform/file_system.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace leto {
namespace {

constexpr int SettingsVersion = 1;

QJsonObject readSettingsFile(const QString &path)
{
    return QJsonDocument::fromJson(QByteArray::fromStdString(readFile(path).value_or(""))).object();
}

QJsonObject toJson(const Session &session)
{
    QJsonArray tabs;
    for (const SavedTab &tab : session.tabs) {
        tabs.append(QJsonObject{{"kind", toQString(nameOf(tab.key.kind))},
                                {"subject", tab.key.subject},
                                {"state", QJsonObject::fromVariantMap(tab.state)},
                                {"inFront", tab.isInFront}});
    }
    return {{"tabs", tabs},
            {"openTreeRows", QJsonArray::fromStringList(session.openTreeRows)},
            {"told", QJsonObject::fromVariantMap(session.told)}};
}

Session toSession(const QJsonValue &json)
{
    Session session{{}, json["openTreeRows"].toVariant().toStringList(), json["told"].toObject().toVariantMap()};
    const QJsonArray tabs = json["tabs"].toArray();
    for (const QJsonValue tab : tabs) {
        if (const auto kind = fromName<TabKind>(toUtf8(tab["kind"].toString())))
            session.tabs.push_back(
                {{*kind, tab["subject"].toString()}, tab["state"].toObject().toVariantMap(), tab["inFront"].toBool()});
    }
    return session;
}

Settings loadSettings(const QString &path, const QString &location)
{
    const QJsonObject json = readSettingsFile(path);
    return {QByteArray::fromBase64(json["geometry"].toString().toLatin1()),
            QByteArray::fromBase64(json["splitter"].toString().toLatin1()),
            fromName<Appearance>(toUtf8(json["appearance"].toString())).value_or(Appearance::System),
            toSession(json["sessions"][location]),
            fromName<Language>(toUtf8(json["language"].toString())).value_or(Language::System)};
}

Result<> saveSettings(const QString &path, const QString &location, const Settings &settings)
{
    QJsonObject json = readSettingsFile(path);
    QJsonObject sessions = json["sessions"].toObject();
    sessions[location] = toJson(settings.session);
    json["version"] = SettingsVersion;
    json["geometry"] = QString::fromLatin1(settings.geometry.toBase64());
    json["splitter"] = QString::fromLatin1(settings.splitter.toBase64());
    json["appearance"] = toQString(nameOf(settings.appearance));
    json["language"] = toQString(nameOf(settings.language));
    json["sessions"] = sessions;

    platform::makePrivateFolder(QFileInfo(path).path());
    return writeFile(path, QJsonDocument(json).toJson().toStdString(), FileAccess::OwnerOnly);
}

} // namespace

QString SettingsFile::defaultPath()
{
    return platform::pathOf(platform::UserFolder::Settings) + "/window.json";
}

Language SettingsFile::savedLanguage(const QString &path)
{
    return loadSettings(path, {}).language;
}

SettingsFile::SettingsFile(Lifecycle &lifecycle, QString storeLocation, QString path)
    : m_location(std::move(storeLocation)), m_path(std::move(path)), m_settings(loadSettings(m_path, m_location))
{
    m_writer.setMaxThreadCount(1);
    m_registration = lifecycle.add(QObject::tr("the window's settings"), Phase::Flush, [this](QDeadlineTimer) {
        m_writer.waitForDone();
        return Result<>();
    });
}

void SettingsFile::save(Settings settings)
{
    if (settings == m_settings)
        return;
    m_settings = std::move(settings);
    m_writer.start([this, settings = m_settings] {
        // Losing the layout is no reason to interrupt the user.
        if (const auto saved = saveSettings(m_path, m_location, settings); !saved)
            qWarning("%s", qUtf8Printable(saved.error().message));
    });
}

} // namespace leto
