// Follows an app's configuration until its input ends. Arguments: URL APP SECRET CACHE_FOLDER.
package main

import (
	"fmt"
	"io"
	"log"
	"os"
	"sort"
	"strings"

	"github.com/apolloconfig/agollo/v5"
	"github.com/apolloconfig/agollo/v5/env/config"
	"github.com/apolloconfig/agollo/v5/storage"
)

func report(what string, pairs []string) {
	sort.Strings(pairs)
	fmt.Println(what, strings.Join(pairs, " "))
}

type listener struct{}

func (listener) OnChange(event *storage.ChangeEvent) {
	var pairs []string
	for key, change := range event.Changes {
		value := change.NewValue
		if change.ChangeType == storage.DELETED {
			value = "-"
		}
		pairs = append(pairs, fmt.Sprint(key, "=", value))
	}
	report("change", pairs)
}

func (listener) OnNewestChange(*storage.FullChangeEvent) {}

func main() {
	client, err := agollo.StartWithConfig(func() (*config.AppConfig, error) {
		return &config.AppConfig{
			IP: os.Args[1], AppID: os.Args[2], Secret: os.Args[3], BackupConfigPath: os.Args[4],
			Cluster: "default", NamespaceName: "application", IsBackupConfig: true, MustStart: true,
		}, nil
	})
	if err != nil {
		log.Fatal(err)
	}
	client.AddChangeListener(listener{})
	var pairs []string
	client.GetConfigCache("application").Range(func(key, value interface{}) bool {
		pairs = append(pairs, fmt.Sprint(key, "=", value))
		return true
	})
	report("loaded", pairs)
	if _, err := io.Copy(io.Discard, os.Stdin); err != nil {
		log.Fatal(err)
	}
}
