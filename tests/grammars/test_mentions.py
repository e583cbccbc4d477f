"""Functions that a framework finds by a name in a string or a symbol."""

from support.language_cases import check_all_calls


def test_ruby(repo):
    check_all_calls(
        repo,
        """
        #- config/routes.rb
        Rails.application.routes.draw do
          root "posts#index" # may call PostsController.index
          get "/p" => "posts#show" # may call PostsController.show
          resources :posts, except: :index do # may call PostsController.show
            member { get :preview } # may call PostsController.preview
          end
          namespace :admin do
            get "p", to: "blog_posts#show" # may call Admin.BlogPostsController.show
          end
        end
        #- controllers.rb
        class PostsController < ApplicationController
          before_action :load, only: :show, if: :open? # may call PostsController.load; may call PostsController.open?
          def index = MailJob.set(wait: 5).perform_later # may call MailJob.perform
          def show = send(:load) # may call PostsController.load
          def preview = posts.map(&:slug) # may call Post.slug
          def load = render(:show, with: :index)
          def open? = true
        end
        class Admin::BlogPostsController < ApplicationController
          def show; end
          def load; end
        end
        #- models.rb
        class MailJob < ApplicationJob
          def perform = Post.recent # calls Post.recent
        end
        class Author
          def email; end
        end
        class Post < ApplicationRecord
          scope :recent, -> { order(:id) }
          validate :slug # may call Post.slug
          delegate :email, to: :author # may call Author.email; may call Post.author
          def author = Author.new # calls Author
          def slug; end
        end
        """,
    )


def test_php(repo):
    check_all_calls(
        repo,
        r"""
        #- routes.php
        <?php
        use App\Http\Controllers\Bills;
        Route::get('/a', [Bills::class, 'show']); // may call Bills.show
        Route::get('/b', 'Bills@index'); // may call Bills.index
        Route::get('/c', Bills::class); // may call Bills.__invoke
        Route::resource('d', Bills::class)->only(['index']); // may call Bills.index
        Route::controller(Bills::class)->group(fn () => Route::get('/e', 'show')); // may call Bills.show
        #- Bills.php
        <?php namespace App\Http\Controllers;
        class Bills {
            function index() { usort($rows, [$this, 'show']); } // may call Bills.show
            function show() { return $this->index(...); } // may call Bills.index
            function __invoke() { Mail::dispatch(['kind', 'show']); } // may call Mail.handle
        }
        class Mail { function handle() {} }
        class BillsTest {
            #[DataProvider('rows')] // may call BillsTest.rows
            /**
             * @dataProvider rows // may call BillsTest.rows
             */
            function testRows() {}
            static function rows() {}
        }
        #- plugin.php
        <?php
        function init() {}
        function boot() {}
        add_action('init', 'boot'); // may call boot
        register_rest_route('a', ['permission_callback' => 'boot']); // may call boot
        $start = function () { init(); }; // calls init
        $start(); // calls $start
        """,
    )
    assert [call["caller"] for call in repo.json("callers", "init")["calls"]] == ["$start"]


def test_php_types_in_comments(repo):
    check_all_calls(
        repo,
        r"""
        #- Line.php
        <?php namespace Shop;
        class Line { function total() {} }
        class Fee { function total() {} }
        #- Cart.php
        <?php
        use Shop\Line;
        class Cart {
            /** @var array<int, Line> */
            private array $lines;
            /** @return \Shop\Fee|null */
            function fee() {}
            /** @param Line[] $more */
            function sum($more, $other) {
                foreach ($this->lines as $key => $line) { $line->total(); } // calls Line.total
                $more[0]->total(); // calls Line.total
                $this->fee()->total(); // calls Cart.fee; calls Fee.total
                /** @var Line $found */
                $found = find();
                $found->total(); // calls Line.total
                /** @var Line $found */
                $lost = find();
                $lost->total(); // may call Line.total; may call Fee.total
                if ($other instanceof Line) { $other->total(); } // calls Line.total
            }
        }
        """,
    )
