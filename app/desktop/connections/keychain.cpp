#include "app/desktop/connections/keychain.h"

#include <qt6keychain/keychain.h>

namespace leto {
namespace {

class SystemKeychain : public Keychain {
public:
    Reply<std::string> read(const QString &key) override
    {
        auto *job = new QKeychain::ReadPasswordJob(service());
        return start<std::string>(job, key, [job] { return job->textData().toStdString(); });
    }

    Reply<> write(const QString &key, const std::string &token) override
    {
        auto *job = new QKeychain::WritePasswordJob(service());
        job->setTextData(QString::fromStdString(token));
        return start<void>(job, key, [] { return Result<>(); });
    }

    Reply<> remove(const QString &key) override
    {
        return start<void>(new QKeychain::DeletePasswordJob(service()), key, [] { return Result<>(); });
    }

private:
    static QString service() { return QStringLiteral("Leto"); }

    /// A job deletes itself when it has finished.
    template<typename T, typename Outcome>
    static Reply<T> start(QKeychain::Job *job, const QString &key, Outcome outcome)
    {
        const auto promise = std::make_shared<QPromise<Result<T>>>();
        promise->start();
#ifdef Q_OS_WIN
        // There QtKeychain ignores the service, and would overwrite another program's entry for the same URL.
        job->setKey(service() + u'/' + key);
#else
        job->setKey(key);
#endif
        job->setInsecureFallback(false);
        QObject::connect(job, &QKeychain::Job::finished, job, [job, promise, outcome] {
            if (job->error() == QKeychain::NoError)
                promise->addResult(Result<T>(outcome()));
            else
                promise->addResult(Result<T>(Failure(Error{ErrorKind::Unavailable, job->errorString()})));
            promise->finish();
        });
        job->start();
        return promise->future();
    }
};

} // namespace

std::unique_ptr<Keychain> systemKeychain()
{
    return std::make_unique<SystemKeychain>();
}

} // namespace leto
