# Everyday edits of a coding agent. A guard that fires on one of them nags, and does not pass the gate.
# Only ordinary, good work belongs here: no lock files, generated files, secrets or leftovers from debugging.

# TypeScript and JavaScript
- path: src/index.ts
  content: |-
    export { Cart } from "./cart";
    export type { Item } from "./types";
- path: src/types.ts
  content: |-
    export interface Item {
      id: string;
      priceInCents: number;
      quantity: number;
    }
- path: src/cart.ts
  content: |-
    export function total(items: Item[]): number {
      return items.reduce((sum, item) => sum + item.priceInCents * item.quantity, 0);
    }
- path: src/api/orders.ts
  content: |-
    const response = await fetch(`/api/orders/${encodeURIComponent(id)}`, { signal });
    if (!response.ok) {
      throw new Error(`Could not load the order: ${response.status}`);
    }
- path: src/errors.ts
  content: |-
    export class NotFoundError extends Error {
      override name = "NotFoundError";
    }
- path: src/config.ts
  content: export const port = Number(process.env.PORT ?? 3000);
- path: src/schemas/item.ts
  content: |-
    import { z } from "zod";

    export const itemSchema = z.object({ name: z.string().min(1), quantity: z.number().int() });
- path: src/lib/status.ts
  content: |-
    export const statuses = ["open", "paid", "shipped"] as const;
    export type Status = (typeof statuses)[number];
- path: src/jobs/sync.ts
  content: |-
    try {
      await syncOrders();
    } catch (error) {
      logger.error({ error }, "Order sync failed");
      throw error;
    }
- path: src/components/Button.tsx
  content: |-
    export function Button({ label, onClick }: ButtonProps) {
      return <button type="button" onClick={onClick}>{label}</button>;
    }
- path: src/components/ItemList.tsx
  content: |-
    <ul className="item-list">
      {items.map((item) => (
        <li key={item.id}>{item.name}</li>
      ))}
    </ul>
- path: src/hooks/useDebounced.ts
  content: |-
    useEffect(() => {
      const timer = setTimeout(() => setDebounced(value), delay);
      return () => clearTimeout(timer);
    }, [value, delay]);
- path: app/orders/page.tsx
  content: |-
    export default async function OrdersPage() {
      const orders = await listOrders();
      return <OrderTable orders={orders} />;
    }
- path: packages/ui/src/Counter.jsx
  content: |-
    const [count, setCount] = useState(0);
    const increment = () => setCount((previous) => previous + 1);
- path: server/routes/health.js
  content: |-
    router.get("/health", (request, response) => {
      response.json({ status: "ok" });
    });
- path: lib/clamp.js
  content: |-
    function clamp(value, low, high) {
      return Math.min(Math.max(value, low), high);
    }

    module.exports = { clamp };
- path: scripts/copy-assets.mjs
  content: |-
    import { cp } from "node:fs/promises";

    await cp("assets", "dist/assets", { recursive: true });
- path: src/components/Badge.vue
  content: |-
    <template>
      <span class="badge">{{ label }}</span>
    </template>
- path: src/routes/Greeting.svelte
  content: |-
    <script lang="ts">
      let { name } = $props();
    </script>

    <h1>Hello, {name}</h1>
- path: src/cart.test.ts
  content: |-
    describe("total", () => {
      it("is zero for an empty cart", () => {
        expect(total([])).toBe(0);
      });
    });
- path: src/components/Button.test.tsx
  content: |-
    test("shows its label", () => {
      render(<Button label="Save" onClick={vi.fn()} />);
      expect(screen.getByRole("button")).toHaveTextContent("Save");
    });
- path: e2e/checkout.spec.ts
  content: |-
    test("opens the cart", async ({ page }) => {
      await page.goto("/cart");
      await expect(page.getByRole("heading")).toHaveText("Your cart");
    });
- path: package.json
  content: |-
    "scripts": {
      "build": "tsc --build",
      "test": "vitest run"
    }
- path: packages/api/package.json
  content: |-
    "dependencies": {
      "zod": "^3.23.8"
    }
- path: tsconfig.json
  content: |-
    {
      "compilerOptions": { "strict": true, "target": "ES2022" },
      "include": ["src"]
    }
- path: vite.config.ts
  content: |-
    export default defineConfig({
      plugins: [react()],
    });
- path: eslint.config.js
  content: 'export default [js.configs.recommended, { rules: { eqeqeq: "error" } }];'
- path: .prettierrc
  content: '{ "printWidth": 100, "trailingComma": "all" }'
- path: pnpm-workspace.yaml
  content: |-
    packages:
      - packages/*

# Pages and styles
- path: public/index.html
  content: |-
    <main>
      <h1>Shop</h1>
      <img src="/logo.svg" alt="Shop logo">
    </main>
- path: src/styles/cart.css
  content: |-
    .cart {
      display: flex;
      gap: 1rem;
    }
- path: src/styles/links.scss
  content: |-
    a {
      color: var(--accent);
      &:hover { text-decoration: underline; }
    }
- path: templates/orders.html
  content: |-
    {% for order in orders %}
      <li>{{ order.number }}</li>
    {% endfor %}
- path: locales/en.json
  content: '{ "cart.empty": "Your cart is empty." }'

# Python
- path: src/shop/__init__.py
  content: |-
    from shop.cart import Cart

    __all__ = ["Cart"]
- path: src/shop/cart.py
  content: |-
    def total(self) -> Decimal:
        return sum((item.price * item.quantity for item in self.items), Decimal(0))
- path: src/shop/item.py
  content: |-
    @dataclass(frozen=True)
    class Item:
        name: str
        price: Decimal
        quantity: int = 1
- path: src/shop/errors.py
  content: |-
    class OutOfStockError(Exception):
        """The warehouse has fewer items than were ordered."""
- path: src/shop/settings.py
  content: |-
    def load_settings(path: Path) -> dict[str, object]:
        with path.open("rb") as file:
            return tomllib.load(file)
- path: src/shop/rates.py
  content: |-
    response = httpx.get(url, timeout=10)
    response.raise_for_status()
    return response.json()
- path: src/shop/parsing.py
  content: |-
    try:
        quantity = int(text)
    except ValueError as error:
        raise InvalidOrderError(f"Not a quantity: {text!r}") from error
- path: src/shop/shipping.py
  content: |-
    logger = logging.getLogger(__name__)


    def ship(order: Order) -> None:
        logger.info("Shipping order %s", order.id)
        order.shipped_at = datetime.now(UTC)
- path: src/shop/store.py
  content: |-
    cursor.execute("SELECT id, name FROM items WHERE id = ?", (item_id,))
    return cursor.fetchone()
- path: src/shop/status.py
  content: |-
    class Status(StrEnum):
        OPEN = "open"
        PAID = "paid"
- path: src/shop/stock.py
  content: |-
    async def stock_levels(items: list[Item]) -> list[int]:
        return await asyncio.gather(*(stock_level(item) for item in items))
- path: src/shop/__main__.py
  content: |-
    from shop.cli import main

    if __name__ == "__main__":
        raise SystemExit(main())
- path: src/shop/cli.py
  content: |-
    parser = argparse.ArgumentParser(description="Manage orders.")
    parser.add_argument("--limit", type=int, default=50)
- path: app/routes.py
  content: |-
    @router.get("/items/{item_id}")
    async def read_item(item_id: int) -> Item:
        return await items.get(item_id)
- path: app/schemas.py
  content: |-
    class NewOrder(BaseModel):
        item_id: int
        quantity: int = Field(gt=0)
- path: orders/models.py
  content: |-
    class Order(models.Model):
        customer = models.ForeignKey(Customer, on_delete=models.PROTECT)
        created_at = models.DateTimeField(auto_now_add=True)
- path: orders/views.py
  content: |-
    @login_required
    def order_list(request):
        return render(request, "orders.html", {"orders": request.user.orders.all()})
- path: scripts/version.py
  content: |-
    result = subprocess.run(["git", "describe", "--tags"], check=True, capture_output=True, text=True)
    version = result.stdout.strip()
- path: analysis/sales.py
  content: |-
    orders = pd.read_csv(path, parse_dates=["day"])
    daily_sales = orders.groupby("day")["amount"].sum()
- path: tests/test_cart.py
  content: |-
    def test_an_empty_cart_costs_nothing():
        assert Cart().total() == 0
- path: tests/test_parsing.py
  content: |-
    @pytest.mark.parametrize("text", ["", "two"])
    def test_a_bad_quantity_is_refused(text):
        with pytest.raises(InvalidOrderError):
            parse_quantity(text)
- path: tests/conftest.py
  content: |-
    import pytest


    @pytest.fixture
    def store(tmp_path):
        return Store(tmp_path / "shop.db")
- path: orders/tests.py
  content: |-
    class OrderTests(TestCase):
        def test_starts_open(self):
            self.assertEqual(Order().status, "open")
- path: pyproject.toml
  content: |-
    [project]
    name = "shop"
    requires-python = ">=3.11"
    dependencies = ["httpx>=0.27"]
- path: ruff.toml
  content: |-
    line-length = 100

    [lint]
    select = ["E", "F", "I"]
- path: requirements.txt
  content: |-
    httpx==0.27.2
    pydantic==2.9.2
- path: pytest.ini
  content: |-
    [pytest]
    testpaths = tests
- path: tox.ini
  content: |-
    [testenv]
    deps = pytest
    commands = pytest {posargs}

# Go
- path: cmd/shop/main.go
  content: |-
    package main

    func main() {
    	if err := run(); err != nil {
    		fmt.Fprintln(os.Stderr, err)
    		os.Exit(1)
    	}
    }
- path: internal/cart/cart.go
  content: |-
    // Add puts an item in the cart.
    func (c *Cart) Add(item Item) {
    	c.items = append(c.items, item)
    }
- path: internal/cart/item.go
  content: |-
    type Item struct {
    	Name     string `json:"name"`
    	Quantity int    `json:"quantity"`
    }
- path: internal/cart/errors.go
  content: var ErrEmpty = errors.New("cart is empty")
- path: internal/config/load.go
  content: |-
    data, err := os.ReadFile(path)
    if err != nil {
    	return nil, fmt.Errorf("read config: %w", err)
    }
- path: internal/api/server.go
  content: |-
    mux := http.NewServeMux()
    mux.HandleFunc("GET /health", s.health)
- path: internal/api/client.go
  content: |-
    ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
    defer cancel()
- path: internal/store/store.go
  content: |-
    type Store interface {
    	Order(ctx context.Context, id int64) (Order, error)
    }
- path: pkg/cache/cache.go
  content: |-
    c.mu.Lock()
    defer c.mu.Unlock()
    c.entries[key] = value
- path: internal/cart/cart_test.go
  content: |-
    func TestEmptyTotal(t *testing.T) {
    	t.Parallel()
    	if got := New().Total(); got != 0 {
    		t.Errorf("Total() = %d, want 0", got)
    	}
    }
- path: go.mod
  content: |-
    module example.com/shop

    go 1.23
- path: .golangci.yml
  content: |-
    linters:
      enable:
        - errcheck
        - staticcheck

# Rust
- path: src/main.rs
  content: |-
    fn main() -> anyhow::Result<()> {
        let args = Args::parse();
        shop::run(&args)
    }
- path: src/lib.rs
  content: |-
    pub mod cart;

    pub use cart::Cart;
- path: src/cart.rs
  content: |-
    impl Cart {
        pub fn total(&self) -> u64 {
            self.items.iter().map(Item::cost).sum()
        }
    }
- path: src/item.rs
  content: |-
    #[derive(Debug, Clone, Serialize, Deserialize)]
    pub struct Item {
        pub name: String,
        pub quantity: u32,
    }
- path: src/error.rs
  content: |-
    #[derive(Debug, thiserror::Error)]
    pub enum Error {
        #[error("the cart is empty")]
        Empty,
    }
- path: src/config.rs
  content: |-
    let text = fs::read_to_string(path).context("could not read the settings")?;
    let config: Config = toml::from_str(&text)?;
- path: crates/core/src/status.rs
  content: |-
    match self {
        Status::Open => write!(f, "open"),
        Status::Paid => write!(f, "paid"),
    }
- path: crates/api/src/orders.rs
  content: |-
    pub async fn list(store: &Store) -> Result<Vec<Order>> {
        store.orders().await
    }
- path: tests/cart.rs
  content: |-
    #[test]
    fn empty_cart_costs_nothing() {
        assert_eq!(Cart::default().total(), 0);
    }
- path: Cargo.toml
  content: |-
    [dependencies]
    serde = { version = "1", features = ["derive"] }

# Other languages
- path: src/main/java/com/example/shop/Item.java
  content: |-
    package com.example.shop;

    public record Item(String name, int quantity) {}
- path: src/test/java/com/example/shop/CartTest.java
  content: |-
    @Test
    void startsEmpty() {
        assertTrue(new Cart().isEmpty());
    }
- path: app/src/main/kotlin/Item.kt
  content: 'data class Item(val name: String, val quantity: Int = 1)'
- path: build.gradle.kts
  content: |-
    tasks.test {
        useJUnitPlatform()
    }
- path: app/models/order.rb
  content: |-
    class Order < ApplicationRecord
      belongs_to :customer
      validates :number, presence: true
    end
- path: spec/cart_spec.rb
  content: |-
    RSpec.describe Cart do
      it { is_expected.to be_empty }
    end
- path: src/Shop/Cart.cs
  content: public decimal Total => items.Sum(item => item.Price * item.Quantity);
- path: src/Cart.php
  content: |-
    public function isEmpty(): bool
    {
        return $this->items === [];
    }
- path: Sources/Shop/Item.swift
  content: |-
    struct Item: Codable {
        let name: String
    }
- path: src/buffer.c
  content: |-
    if (length > buffer->capacity) {
        return -1;
    }
- path: include/cart.hpp
  content: |-
    #pragma once

    #include <vector>

    struct Cart {
        std::vector<Item> items;
    };
- path: CMakeLists.txt
  content: |-
    add_library(cart src/cart.cpp)
    target_include_directories(cart PUBLIC include)

# Data and interfaces
- path: db/queries/orders.sql
  content: |-
    SELECT id, status
    FROM orders
    WHERE customer_id = $1
    ORDER BY created_at DESC
    LIMIT 50;
- path: db/schema/coupons.sql
  content: |-
    CREATE TABLE coupons (
      id bigint PRIMARY KEY,
      code text NOT NULL UNIQUE
    );
- path: prisma/schema.prisma
  content: |-
    model Item {
      id   Int    @id @default(autoincrement())
      name String
    }
- path: api/schema.graphql
  content: |-
    type Query {
      order(id: ID!): Order
    }
- path: proto/item.proto
  content: |-
    message Item {
      string name = 1;
      int32 quantity = 2;
    }
- path: api/openapi.yaml
  content: |-
    /health:
      get:
        responses:
          "200":
            description: The service is up.
- path: tests/fixtures/order.json
  content: '{ "id": 7, "status": "open", "items": [] }'
- path: config/app.yaml
  content: |-
    log_level: info
    page_size: 50

# Building, CI and infrastructure
- path: Makefile
  content: |-
    .PHONY: test
    test:
    	go test ./...
- path: justfile
  content: |-
    lint:
        cargo clippy --all-targets
- path: scripts/check.sh
  content: |-
    #!/usr/bin/env bash
    set -euo pipefail

    ruff check .
    pytest -q
- path: Dockerfile
  content: |-
    FROM node:22-slim
    WORKDIR /app
    COPY package*.json ./
    RUN npm ci
    COPY src ./src
    USER node
    CMD ["node", "src/server.js"]
- path: .dockerignore
  content: |-
    .git
    node_modules
- path: compose.yaml
  content: |-
    services:
      cache:
        image: redis:7.4
- path: .github/workflows/ci.yml
  content: |-
    jobs:
      test:
        runs-on: ubuntu-latest
        timeout-minutes: 10
        steps:
          - uses: actions/checkout@v4
          - run: make test
- path: .github/dependabot.yml
  content: |-
    version: 2
    updates:
      - package-ecosystem: npm
        directory: /
        schedule:
          interval: weekly
- path: .gitlab-ci.yml
  content: |-
    test:
      image: golang:1.23
      script:
        - go test ./...
- path: k8s/api.yaml
  content: |-
    readinessProbe:
      httpGet:
        path: /health
        port: 8080
- path: charts/shop/values.yaml
  content: |-
    replicaCount: 2
    resources:
      limits:
        memory: 256Mi
- path: infra/variables.tf
  content: |-
    variable "region" {
      type        = string
      description = "Where the service runs."
    }
- path: infra/main.tf
  content: |-
    resource "aws_cloudwatch_log_group" "api" {
      name              = "shop-api"
      retention_in_days = 30
    }
- path: .gitignore
  content: |-
    node_modules/
    dist/
    __pycache__/
- path: .editorconfig
  content: |-
    [*]
    indent_style = space
    insert_final_newline = true

# Documentation
- path: README.md
  content: |-
    ## Getting started

    ```sh
    make build
    make test
    ```
- path: CHANGELOG.md
  content: |-
    ## 1.4.0

    - Search now ignores accents.
- path: CONTRIBUTING.md
  content: Run the tests before you open a pull request.
- path: AGENTS.md
  content: Prices are whole cents. Tests live beside the code they cover.
- path: docs/api.md
  content: |-
    | Parameter | Meaning |
    |---|---|
    | `limit` | Entries on a page, 50 by default |
- path: docs/architecture.md
  content: |-
    # Architecture

    The API stores each order, and a worker ships it. See [the API](api.md).
- path: docs/index.rst
  content: |-
    Shop
    ====

    .. toctree::

       setup
- path: mkdocs.yml
  content: |-
    site_name: Shop
    nav:
      - index.md
