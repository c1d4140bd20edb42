package e2e

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
	"time"

	amqp "github.com/rabbitmq/amqp091-go"

	"github.com/corvid-operator/corvid/e2e/harness"
)

// bucketEvents collects what a receiver gets, each event as "notification key opaqueData".
type bucketEvents struct {
	mu     sync.Mutex
	events []string
}

func (e *bucketEvents) add(body []byte, suffix string) {
	var message struct {
		Records []struct {
			OpaqueData string
			S3         struct {
				ConfigurationID string
				Object          struct{ Key string }
			}
		}
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	if err := json.Unmarshal(body, &message); err != nil {
		e.events = append(e.events, err.Error())
	}
	for _, record := range message.Records {
		e.events = append(e.events, record.S3.ConfigurationID+" "+record.S3.Object.Key+" "+record.OpaqueData+suffix)
	}
}

// expect waits until just these have come since the last call.
func (e *bucketEvents) expect(lab *harness.Lab, want ...string) {
	lab.T.Helper()
	lab.Eventually(fmt.Sprintf("the receiver has %q", want), 2*time.Minute, func() error {
		e.mu.Lock()
		defer e.mu.Unlock()
		if got := slices.Compact(slices.Sorted(slices.Values(e.events))); !slices.Equal(got, want) {
			return fmt.Errorf("it has %q", got)
		}
		e.events = nil
		return nil
	})
}

// unusedPort returns a port of the host on which nothing listens.
func unusedPort(lab *harness.Lab, host string) int {
	listener, err := net.Listen("tcp", host+":0")
	lab.Must(err)
	lab.Must(listener.Close())
	return listener.Addr().(*net.TCPAddr).Port
}

// receiverHost is the hub, where the test runs.
const receiverHost = "10.77.0.1"

// serveHTTP takes events until the test ends. It marks those that come as CloudEvents.
func (e *bucketEvents) serveHTTP(lab *harness.Lab, address string) {
	listener, err := net.Listen("tcp", address)
	lab.Must(err)
	server := &http.Server{Handler: http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		// A body that is cut short shows as a wrong event.
		body, _ := io.ReadAll(r.Body)
		e.add(body, r.Header.Get("Ce-Specversion"))
	})}
	go func() { _ = server.Serve(listener) }()
	lab.T.Cleanup(func() { _ = server.Close() })
}

// labRabbit is a RabbitMQ on the hub, with the user "ceph".
type labRabbit struct {
	bucketEvents
	address, password, log string
}

func startLabRabbit(lab *harness.Lab) *labRabbit {
	dir := lab.T.TempDir()
	rabbit := &labRabbit{
		address: fmt.Sprintf("%s:%d", receiverHost, unusedPort(lab, receiverHost)), password: "hunter@/&+%" + rand.Text() + "..",
		log: filepath.Join(dir, "output"),
	}
	config := filepath.Join(dir, "rabbitmq.conf")
	lab.Must(os.WriteFile(config, fmt.Appendf(nil, "listeners.tcp.default = %s\ndefault_user = ceph\ndefault_pass = %s\n"+
		"disk_free_limit.absolute = 1MB\n", rabbit.address, rabbit.password), 0o600))
	output, err := os.Create(rabbit.log)
	lab.Must(err)
	server := exec.Command(lab.Run("tool", "rabbitmq-server"))
	server.Dir, server.Stdout, server.Stderr, server.SysProcAttr = dir, output, output, &syscall.SysProcAttr{Setpgid: true}
	server.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + dir, "LANG=C.UTF-8", "RABBITMQ_NODENAME=rabbit@localhost", "RABBITMQ_CONFIG_FILE=" + config,
		"RABBITMQ_CONF_ENV_FILE=" + dir + "/env", "RABBITMQ_ENABLED_PLUGINS_FILE=" + dir + "/plugins", "RABBITMQ_MNESIA_BASE=" + dir,
		"RABBITMQ_LOG_BASE=" + dir, "RABBITMQ_LOGS=-", "RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS=+S 1 +sbwt none +sbwtdcpu none +sbwtdio none",
		fmt.Sprint("ERL_EPMD_PORT=", unusedPort(lab, "127.0.0.1")), fmt.Sprint("RABBITMQ_DIST_PORT=", unusedPort(lab, "127.0.0.1")),
	}
	lab.Must(server.Start())
	lab.T.Cleanup(func() { _, _, _ = syscall.Kill(-server.Process.Pid, syscall.SIGKILL), server.Wait(), output.Close() })
	return rabbit
}

// consume makes a topic exchange, and collects what is sent to it with a routing key.
func (r *labRabbit) consume(lab *harness.Lab, exchange, routingKey string) {
	var connection *amqp.Connection
	lab.Eventually("RabbitMQ answers", 3*time.Minute, func() (err error) {
		if connection, err = amqp.Dial("amqp://" + url.UserPassword("ceph", r.password).String() + "@" + r.address); err != nil {
			log, _ := os.ReadFile(r.log)
			return fmt.Errorf("%w; it says: %s", err, log)
		}
		return nil
	})
	channel, err := connection.Channel()
	lab.Must(err)
	lab.Must(channel.ExchangeDeclare(exchange, "topic", true, false, false, false, nil))
	queue, err := channel.QueueDeclare("", false, true, true, false, nil)
	lab.Must(err)
	lab.Must(channel.QueueBind(queue.Name, routingKey, exchange, false, nil))
	deliveries, err := channel.Consume(queue.Name, "", true, true, false, false, nil)
	lab.Must(err)
	// It ends with the server.
	go func() {
		for delivery := range deliveries {
			r.add(delivery.Body, "")
		}
	}()
}
