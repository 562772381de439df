// Command load measures letod or etcd on loopback, and prints its figures on one line: see load.h. Requests are built
// before the clock starts, for both.
package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"log"
	"math/rand"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path"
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
	// watch gives a call that returns the time at which it hears of the namespace's next change.
	watch(namespace string) func() time.Time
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

func (e etcd) watch(namespace string) func() time.Time {
	events := e.client.Watch(context.Background(), namespace+"/", clientv3.WithPrefix(), clientv3.WithCreatedNotify())
	<-events
	return func() time.Time {
		reply := <-events
		check(reply.Err())
		return time.Now()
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

// An application is one connection to letod, which reads the app "bench" in the environment "dev".
type application struct {
	connection net.Conn
	input      *bufio.Reader
}

func (l letod) connect() application {
	connection, err := net.Dial("tcp", l.url[len("http://"):])
	check(err)
	return application{connection, bufio.NewReaderSize(connection, 1024)}
}

func (a application) send(target string) {
	_, err := io.WriteString(a.connection, "GET "+target+" HTTP/1.1\r\nHost: localhost\r\n\r\n")
	check(err)
}

func (a application) receive() []byte {
	response, err := http.ReadResponse(a.input, nil)
	check(err)
	body := make([]byte, response.ContentLength)
	_, err = io.ReadFull(response.Body, body)
	check(err)
	if response.StatusCode != http.StatusOK {
		log.Fatalf("letod: %s %s", response.Status, body)
	}
	return body
}

func (a application) poll(namespace string, known int64, index int) {
	list := fmt.Sprintf(`[{"namespaceName":%q,"notificationId":%d}]`, path.Base(namespace), known)
	a.send("/envs/dev/notifications/v2?appId=bench&cluster=default&" + addressOf(index) + "&notifications=" + url.QueryEscape(list))
}

func addressOf(index int) string {
	return fmt.Sprintf("ip=10.%d.%d.%d", index>>16, index>>8&255, index&255)
}

func notificationID(reply []byte) int64 {
	var notifications []struct{ NotificationID int64 }
	check(json.Unmarshal(reply, &notifications))
	return notifications[0].NotificationID
}

func (l letod) watch(namespace string) func() time.Time {
	client := l.connect()
	client.poll(namespace, -1, 0)
	client.poll(namespace, notificationID(client.receive()), 0)
	return func() time.Time {
		reply := client.receive()
		woken := time.Now()
		client.poll(namespace, notificationID(reply), 0)
		return woken
	}
}

// holdPolls returns when letod holds a poll of each client.
func (l letod) holdPolls(namespace string, count int) []application {
	probe := l.connect()
	probe.poll(namespace, -1, 0)
	known := notificationID(probe.receive())
	clients := make([]application, count)
	for i := range clients {
		clients[i] = l.connect()
		clients[i].poll(namespace, known, i)
	}
	for wanted := fmt.Sprintf("\nleto_held_polls %d\n", count); ; time.Sleep(100 * time.Millisecond) {
		if probe.send("/metrics"); bytes.Contains(probe.receive(), []byte(wanted)) {
			return clients
		}
	}
}

func millisecondsSince(start time.Time) float64 { return time.Since(start).Seconds() * 1000 }

// seed creates a namespace, and returns it with the calls that each change one of its keys.
func seed(target server, keys, writes int) (string, []func()) {
	namespace := fmt.Sprintf("bench/dev/n%d", os.Getpid())
	value := func(i int) string { return fmt.Sprintf("https://service.example.com/api/v1/option/%d", i) }
	items := make([]edit, keys)
	for i := range items {
		items[i] = edit{fmt.Sprintf("service.module.option%d", i), "", value(0)}
	}
	target.create(namespace, items)
	calls := make([]func(), writes)
	for i := range calls {
		calls[i] = target.prepare(namespace, []edit{{items[0].key, value(i), value(i + 1)}})
	}
	return namespace, calls
}

func measureWake(writer, reader server, rounds int) {
	namespace, calls := seed(writer, 70, rounds)
	next := reader.watch(namespace)
	woken := make(chan time.Time, 1)
	var times []float64
	for _, call := range calls {
		go func() { woken <- next() }()
		time.Sleep(3 * time.Millisecond)
		start := time.Now()
		call()
		times = append(times, (<-woken).Sub(start).Seconds()*1000)
	}
	sort.Float64s(times)
	fmt.Println(times[len(times)/2])
}

// measureSync stops the clock when letoctl says that the file is in place and on the disk.
func measureSync(target letod, letoctl, file string, keys, rounds int) {
	namespace, calls := seed(target, keys, rounds)
	command := exec.Command(letoctl, "-c", target.url, "sync", namespace, file, "--watch")
	command.Env = append(os.Environ(), "LETO_TOKEN=")
	output, err := command.StdoutPipe()
	check(err)
	check(command.Start())
	lines := bufio.NewScanner(output)
	lines.Scan()
	var times []float64
	for _, call := range calls {
		time.Sleep(20 * time.Millisecond)
		start := time.Now()
		call()
		if !lines.Scan() {
			log.Fatal("letoctl has ended")
		}
		times = append(times, millisecondsSince(start))
	}
	check(command.Process.Kill())
	sort.Float64s(times)
	fmt.Println(times[len(times)/2])
}

func fetchAsFleet(target letod, name string, apps, clients int) {
	connection := target.connect()
	for i := 0; i < apps*clients; i++ {
		connection.send(fmt.Sprintf("/envs/dev/configs/app%d/default/%s?%s", i%apps, name, addressOf(i)))
		connection.receive()
	}
}

// measureHerd takes the replies in turn, which leaves more of a small machine to the server than a goroutine each.
func measureHerd(writer, reader letod, count int) {
	namespace, calls := seed(writer, 70, 1)
	clients := reader.holdPolls(namespace, count)
	start := time.Now()
	go calls[0]()
	for _, client := range clients {
		client.receive()
	}
	woken := millisecondsSince(start)
	for i, client := range clients {
		client.send("/envs/dev/configs/bench/default/" + path.Base(namespace) + "?" + addressOf(i))
	}
	for _, client := range clients {
		client.receive()
	}
	fmt.Println(woken, millisecondsSince(start))
}

// hold keeps the polls until its standard input ends.
func hold(target letod, count int) {
	namespace, _ := seed(target, 70, 0)
	clients := target.holdPolls(namespace, count)
	fmt.Println(len(clients))
	_, err := io.Copy(io.Discard, os.Stdin)
	check(err)
	for _, client := range clients {
		check(client.connection.Close())
	}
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

func measureBatches(target server, keys, writers, batches int) {
	var scripts [][]func()
	for i := 0; i < writers; i++ {
		scripts = append(scripts, script(target, fmt.Sprintf("bench/dev/n%d-%d", os.Getpid(), i), keys, batches))
	}

	times := make([]float64, writers*batches)
	var group sync.WaitGroup
	start := time.Now()
	for i, calls := range scripts {
		group.Add(1)
		go func(calls []func(), times []float64) {
			defer group.Done()
			for j, call := range calls {
				before := time.Now()
				call()
				times[j] = millisecondsSince(before)
			}
		}(calls, times[i*batches:])
	}
	group.Wait()
	rate := float64(len(times)) / time.Since(start).Seconds()
	sort.Float64s(times)
	fmt.Println(times[len(times)/2], rate)
}

func main() {
	measure := flag.String("measure", "batches", "batches or wake; for letod also sync, herd, fleet or hold")
	kind := flag.String("server", "letod", "letod or etcd")
	port := flag.Int("port", 0, "the port on loopback to write to")
	readPort := flag.Int("read-port", 0, "the port that waiting clients use")
	keys := flag.Int("keys", 70, "keys in each namespace")
	writers := flag.Int("writers", 1, "writers, each with a namespace of its own")
	batches := flag.Int("batches", 500, "writes for each writer")
	clients := flag.Int("clients", 10000, "waiting clients")
	apps := flag.Int("apps", 1, "apps in the fleet, each with that many clients")
	name := flag.String("name", "", "the public namespace that the fleet reads")
	letoctl := flag.String("letoctl", "letoctl", "the program that syncs")
	file := flag.String("file", "", "the file to sync")
	flag.Parse()

	at := func(port int) server {
		address := fmt.Sprintf("http://127.0.0.1:%d", port)
		if *kind == "etcd" {
			client, err := clientv3.New(clientv3.Config{Endpoints: []string{address}, DialTimeout: 10 * time.Second})
			check(err)
			return etcd{client}
		}
		transport := &http.Transport{MaxIdleConnsPerHost: *writers, WriteBufferSize: 64 << 10}
		return letod{address, &http.Client{Transport: transport}, map[string]string{}}
	}
	switch *measure {
	case "wake":
		measureWake(at(*port), at(*readPort), *batches)
	case "sync":
		measureSync(at(*port).(letod), *letoctl, *file, *keys, *batches)
	case "fleet":
		fetchAsFleet(at(*port).(letod), *name, *apps, *clients)
	case "herd":
		measureHerd(at(*port).(letod), at(*readPort).(letod), *clients)
	case "hold":
		hold(at(*port).(letod), *clients)
	default:
		measureBatches(at(*port), *keys, *writers, *batches)
	}
}
