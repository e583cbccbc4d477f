"""The calls that Python's libraries make for the code."""

from support.language_cases import check_calls


def test_a_function_that_is_queued_wrapped_or_named_in_a_string(repo):
    fixture = """
        #- shop/__init__.py
        #- shop/models.py
        class Order:
            def ship(self): ...
        #- shop/jobs.py
        def mail(): ...
        cached = lru_cache(maxsize=1)(mail)  # may call mail
        #- other.py
        def mail(): ...
        #- use.py
        from shop import jobs, models
        jobs.mail.send_with_options(delay=1)  # may call mail
        jobs.cached()  # may call mail
        patch('shop.jobs.mail')  # may call mail
        setup(scripts=["send-mail = shop.jobs:mail"])  # may call mail
        importlib.import_module("shop.jobs").mail()  # calls mail
        patch("shop.models.Order.ship")  # may call Order.ship
        monkeypatch.setattr(jobs, "mail", None)  # may call mail
        patch.object(jobs, "mail")  # may call mail
        ForeignKey("shop.Order")  # may call Order
        models.Order.send()
        log("mail", "elsewhere.jobs.mail")
    """
    check_calls(repo, fixture, "shop/jobs.py::mail", "Order", "ship")


def test_a_method_that_its_class_names(repo):
    fixture = """
        #- a.py
        class Orders(ModelAdmin):
            list_display = ["id", "total"]  # may call Orders.total
            ordering = ["total"]
            def total(self, order):
                request(method="total")
        class Bill(Serializer):
            tax = SerializerMethodField()  # may call Bill.get_tax
            due = SerializerMethodField("get_tax")  # may call Bill.get_tax
            fee = SerializerMethodField(method_name="get_tax")  # may call Bill.get_tax
            def get_tax(self): ...
            def get_fee(self): ...
            def total(self): ...
    """
    check_calls(repo, fixture, "Orders.total", "get_tax", "get_fee", "Bill.total")
