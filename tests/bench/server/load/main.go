// Command load sends standard batches to letod or etcd on loopback, and prints the median milliseconds for one batch
// and the batches per second. Requests are built before the clock starts, for both.
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"log"
	"math/rand"
	"net/http"
	"os"
	"sort"
	"sync"
	"time"

	"go.etcd.io/etcd/clientv3"
)

// An edit changes one key. An empty base or wanted value stands for an absent key.
type edit struct{ key, base, wanted string }

// A server turns the edits of one namespace into a call that commits them, each guarded by its base.
type server interface {
	create(namespace string, edits []edit)
	prepare(namespace string, edits []edit) func()
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

type etcd struct{ client *clientv3.Client }

func (e etcd) create(namespace string, edits []edit) {
	// etcd takes 128 operations in a transaction.
	for start := 0; start < len(edits); start += 100 {
		end := start + 100
		if end > len(edits) {
			end = len(edits)
		}
		e.prepare(namespace, edits[start:end])()
	}
}

func (e etcd) prepare(namespace string, edits []edit) func() {
	var guards []clientv3.Cmp
	var operations []clientv3.Op
	for _, one := range edits {
		key := namespace + "/" + one.key
		if one.base == "" {
			guards = append(guards, clientv3.Compare(clientv3.CreateRevision(key), "=", 0))
		} else {
			guards = append(guards, clientv3.Compare(clientv3.Value(key), "=", one.base))
		}
		if one.wanted == "" {
			operations = append(operations, clientv3.OpDelete(key))
		} else {
			operations = append(operations, clientv3.OpPut(key, one.wanted))
		}
	}
	return func() {
		reply, err := e.client.Txn(context.Background()).If(guards...).Then(operations...).Commit()
		check(err)
		if !reply.Succeeded {
			log.Fatal("etcd: a guard failed")
		}
	}
}

type object = map[string]any

type letod struct {
	url    string
	client *http.Client
	ids    map[string]string
}

func plan(set object, edits []edit) []byte {
	entries := []object{}
	for _, one := range edits {
		entry := object{"action": "update", "key": one.key}
		if one.base == "" {
			entry["action"] = "create"
		} else {
			entry["base"] = object{"value": one.base}
		}
		if one.wanted == "" {
			entry["action"] = "delete"
		} else {
			entry["wanted"] = object{"value": one.wanted}
		}
		entries = append(entries, entry)
	}
	set["entries"] = entries
	id := fmt.Sprintf("%x-%x", time.Now().UnixNano()%1000003, rand.Uint64())
	body, err := json.Marshal(object{"letoplan": 1, "id": id, "title": "The standard batch", "namespaces": []object{set}})
	check(err)
	return body
}

func (l letod) post(body []byte) []byte {
	request, err := http.NewRequest("POST", l.url+"/api/v1/changes", bytes.NewReader(body))
	check(err)
	request.Header.Set("Authorization", "Bearer "+os.Getenv("LETO_TOKEN"))
	response, err := l.client.Do(request)
	check(err)
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	check(err)
	if response.StatusCode != http.StatusOK {
		log.Fatalf("letod: %s", reply)
	}
	return reply
}

func (l letod) create(namespace string, edits []edit) {
	var receipt struct {
		Outcomes []struct{ NamespaceID string }
	}
	check(json.Unmarshal(l.post(plan(object{"address": namespace, "action": "create"}, edits)), &receipt))
	l.ids[namespace] = receipt.Outcomes[0].NamespaceID
}

func (l letod) prepare(namespace string, edits []edit) func() {
	body := plan(object{"address": namespace, "id": l.ids[namespace], "action": "edit"}, edits)
	return func() { l.post(body) }
}

// script fills a namespace and prepares its batches: each has 30 creates, 40 updates and 30 deletes.
func script(target server, namespace string, keys, batches int) []func() {
	random := rand.New(rand.NewSource(1))
	serial := 0
	fresh := func() edit {
		serial++
		return edit{fmt.Sprintf("service.module.option%d", serial), "", fmt.Sprintf("https://example.com/%d", random.Int63())}
	}
	items := make([]edit, keys)
	for i := range items {
		items[i] = fresh()
	}
	target.create(namespace, items)
	var calls []func()
	for len(calls) < batches {
		var edits []edit
		for i := 0; i < 70; i++ {
			other := i + random.Intn(keys-i)
			items[i], items[other] = items[other], items[i]
			old := items[i]
			if i < 40 {
				items[i] = edit{old.key, old.wanted, fresh().wanted}
			} else {
				items[i] = fresh()
				edits = append(edits, edit{old.key, old.wanted, ""})
			}
			edits = append(edits, items[i])
		}
		calls = append(calls, target.prepare(namespace, edits))
	}
	return calls
}

func main() {
	kind := flag.String("server", "letod", "letod or etcd")
	port := flag.Int("port", 0, "its port on loopback")
	keys := flag.Int("keys", 70, "keys in each namespace")
	writers := flag.Int("writers", 1, "writers, each with a namespace of its own")
	batches := flag.Int("batches", 500, "batches for each writer")
	flag.Parse()

	url := fmt.Sprintf("http://127.0.0.1:%d", *port)
	transport := &http.Transport{MaxIdleConnsPerHost: *writers, WriteBufferSize: 64 << 10}
	var target server = letod{url, &http.Client{Transport: transport}, map[string]string{}}
	if *kind == "etcd" {
		client, err := clientv3.New(clientv3.Config{Endpoints: []string{url}, DialTimeout: 10 * time.Second})
		check(err)
		target = etcd{client}
	}
	var scripts [][]func()
	for i := 0; i < *writers; i++ {
		scripts = append(scripts, script(target, fmt.Sprintf("bench/dev/n%d-%d", os.Getpid(), i), *keys, *batches))
	}

	times := make([]float64, *writers**batches)
	var group sync.WaitGroup
	start := time.Now()
	for i, calls := range scripts {
		group.Add(1)
		go func(calls []func(), times []float64) {
			defer group.Done()
			for j, call := range calls {
				before := time.Now()
				call()
				times[j] = time.Since(before).Seconds() * 1000
			}
		}(calls, times[i**batches:])
	}
	group.Wait()
	rate := float64(len(times)) / time.Since(start).Seconds()
	sort.Float64s(times)
	fmt.Println(times[len(times)/2], rate)
}
